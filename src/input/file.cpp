#include "input/file.h"

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/error.h"

namespace bifolio::input {

std::string system_reason() { return std::generic_category().message(errno); }

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

File File::in_memory(std::string_view bytes) {
#ifdef __linux__
  File file(memfd_create("bifolio", MFD_CLOEXEC));
#else
  std::string name = std::filesystem::temp_directory_path() / "bifolio-XXXXXX";
  File file(mkostemp(name.data(), O_CLOEXEC));
  unlink(name.c_str());
#endif
  if (!file) fail(ErrorCode::io, "cannot make a file in memory: {}", system_reason());
  file.write(bytes);
  return file;
}

std::size_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail(ErrorCode::io, "{}", system_reason());
  return status.st_size;
}

void File::resize(std::size_t size) const {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail(ErrorCode::io, "{}", system_reason());
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail(ErrorCode::io, "{}", system_reason());
    if (written > 0) bytes.remove_prefix(written);
  }
}

std::string File::read(std::size_t offset, std::size_t count) const {
  const std::size_t total = size();
  std::string bytes(std::min(count, total - std::min(offset, total)), '\0');
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t got =
        pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail(ErrorCode::io, "{}", system_reason());
    if (got > 0) done += got;
  }
  bytes.resize(done);
  return bytes;
}

void write_atomically(const std::filesystem::path& path, std::string_view bytes) {
  static std::atomic<int> serial;
  const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
  const std::filesystem::path draft = folder / fmt::format(".bifolio-{}-{}.part", getpid(), serial++);
  try {
    struct stat earlier{};
    const bool replacing = stat(path.c_str(), &earlier) == 0;
    if (replacing && !S_ISREG(earlier.st_mode)) fail(ErrorCode::io, "it is not a regular file");
    const mode_t mode = replacing ? earlier.st_mode & 0666 : 0666;  // What was private stays so.
    bool drafted = false;
#ifdef O_TMPFILE
    // The file gets a name only once it is whole, so not even a kill leaves a part behind.
    if (const File file{open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode)}) {
      file.write(bytes);
      const std::string self = fmt::format("/proc/self/fd/{}", file.descriptor());
      const auto link_as = [&](const std::filesystem::path& name) {
        return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
      };
      if (link_as(path)) return;  // A link replaces nothing, so only a new file needs no draft.
      drafted = link_as(draft);
    }
#endif
    if (!drafted) {
      const File file(open(draft.c_str(), O_CREAT | O_TRUNC | O_WRONLY | O_NOFOLLOW | O_CLOEXEC, mode));
      if (!file) fail(ErrorCode::io, "{}", system_reason());
      file.write(bytes);
    }
    if (rename(draft.c_str(), path.c_str()) != 0) fail(ErrorCode::io, "{}", system_reason());
  } catch (const Error& error) {
    unlink(draft.c_str());
    fail(ErrorCode::io, "cannot write {}: {}", path.string(), error.what());
  }
}

std::filesystem::path cache_folder() {
  if (const std::string cache = environment("XDG_CACHE_HOME"); !cache.empty()) return cache + "/bifolio";
  if (const std::string home = environment("HOME"); !home.empty()) return home + "/.cache/bifolio";
  return std::filesystem::temp_directory_path() / fmt::format("bifolio-{}", getuid());
}

bool make_private_folder(const std::filesystem::path& folder) {
  std::error_code ignored;
  std::filesystem::create_directories(folder.parent_path(), ignored);
  mkdir(folder.c_str(), 0700);
  struct stat status{};
  if (stat(folder.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != geteuid())
    return false;
  return (status.st_mode & 0077) == 0 || chmod(folder.c_str(), 0700) == 0;
}

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace bifolio::input
