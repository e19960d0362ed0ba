#include "input/source_resolver.h"

#include <algorithm>
#include <array>
#include <climits>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "input/base64.h"
#include "input/http_client.h"
#include "input/stamp.h"
#include "input/url.h"
#include "model/error.h"
#include "model/limits.h"
#include "model/unicode.h"

namespace bifolio::input {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kShortestBase64 = 48;
constexpr int kReadFlags = O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK;  // Opening a pipe must not wait.

bool has_scheme(std::string_view source, std::string_view scheme) {
  return lower_case(source.substr(0, scheme.size())) == scheme;
}

bool is_web_address(std::string_view source) {
  return has_scheme(source, "http://") || has_scheme(source, "https://");
}

fs::path path_of(std::string_view source) {
  std::string path(source);
  if (has_scheme(source, "file://")) path = parse_url(path).path;
  if (source.starts_with("~/")) path.replace(0, 1, environment("HOME"));
  if (source.contains('\0') || path.contains('\0'))
    fail(ErrorCode::bad_argument, "a path cannot hold a null character");
  return path;
}

// A long path can be valid base64, but what it then decodes to is no document.
std::optional<std::string> document_in_base64(std::string_view source) {
  if (source.size() < kShortestBase64) return std::nullopt;
  std::optional<std::string> bytes = from_base64(source);
  if (!bytes || source.size() >= PATH_MAX) return bytes;
  const std::optional<Kind> kind = sniff(*bytes);
  return kind && (kind != Kind::text || valid_utf8(*bytes) == *bytes) ? bytes : std::nullopt;
}

Source open_data_uri(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos || !lower_case(uri.substr(0, comma)).ends_with(";base64"))
    fail(ErrorCode::bad_argument, "a data URI must have the form data:<type>;base64,<payload>");
  const std::optional<std::string> bytes = from_base64(uri.substr(comma + 1));
  if (!bytes) fail(ErrorCode::bad_argument, "the data URI's payload is not valid base64");
  return make_source("data", *bytes);
}

Source drain(std::string name, int descriptor) {
  File copy = File::in_memory();
  std::array<char, 65536> buffer{};
  for (std::size_t total = 0; total <= limits::kSourceBytes;) {
    const ssize_t got = read(descriptor, buffer.data(), buffer.size());
    if (got == 0) break;
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) fail(ErrorCode::io, "cannot read {}: {}", name, system_reason());
    copy.write({buffer.data(), static_cast<std::size_t>(got)});
    total += got;
  }
  return make_source(std::move(name), std::move(copy));
}

// A file that is redirected from its start needs no copy, and its size is known at once.
Source open_standard_input() {
  struct stat status{};
  const bool has_size = fstat(STDIN_FILENO, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
  if (has_size && lseek(STDIN_FILENO, 0, SEEK_CUR) == 0)
    return make_source("stdin", File(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)), stamp_of(status));
  return drain("stdin", STDIN_FILENO);
}

// Follows no link, so that none can be swapped in between the check of a resolved path and its opening.
File open_resolved(const fs::path& path) {
#ifdef O_PATH
  constexpr int kFolderFlags = O_PATH | O_DIRECTORY | O_CLOEXEC | O_NOFOLLOW;
#else
  constexpr int kFolderFlags = O_SEARCH | O_CLOEXEC | O_NOFOLLOW;
#endif
  File folder(open("/", kFolderFlags));
  for (const fs::path& step : path.parent_path().relative_path()) {
    folder = File(openat(folder.descriptor(), step.c_str(), kFolderFlags));
    if (!folder) return folder;
  }
  return File(openat(folder.descriptor(), path.filename().c_str(), kReadFlags | O_NOFOLLOW));
}

}  // namespace

bool is_inside(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::string display_name(std::string_view source) {
  const std::string_view bare = trimmed(source);
  if (bare == "-") return "stdin";
  if (has_scheme(bare, "data:") || bare.size() >= PATH_MAX || document_in_base64(bare)) return "data";
  if (!is_web_address(bare)) return std::string(source);
  const Url url = parse_url(std::string(bare));
  return valid_utf8(url.origin + url.path);
}

SourceResolver::SourceResolver(Policy policy) : policy_(std::move(policy)) {
  for (fs::path& folder : policy_.allowed_folders) {
    std::error_code error;
    fs::path resolved = fs::canonical(folder, error);
    if (error) fail(ErrorCode::bad_argument, "--allow-dir {}: {}", folder.string(), error.message());
    folder = std::move(resolved);
  }
  for (std::string& host : policy_.allowed_hosts) {
    host = lower_case(host);
    std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
  }
}

Source SourceResolver::open(std::string_view source, const std::stop_token& stop) const {
  if (const auto sent = policy_.attachments.find(source); sent != policy_.attachments.end())
    return sent->second;
  const std::string_view bare = trimmed(source);
  if (bare.empty())
    fail(ErrorCode::bad_argument, "the source is empty; give a path, a URL, a data URI or base64");
  if (bare == "-") {
    if (!policy_.standard_input)
      fail(ErrorCode::bad_argument, "a server cannot read a document from standard input");
    return open_standard_input();
  }
  if (is_web_address(bare)) return download(std::string(bare), stop);
  if (has_scheme(bare, "data:")) return open_data_uri(bare);
  if (const auto bytes = document_in_base64(bare)) return make_source("data", *bytes);
  if (bare.size() >= PATH_MAX)
    fail(ErrorCode::bad_argument, "the source is too long for a path, and not valid base64");
  // The blanks around a path are a slip of the caller's, unless the file is really named so.
  const bool as_given = bare == source || access(path_of(source).c_str(), F_OK) == 0;
  return open_file(path_of(as_given ? source : bare));
}

// The path to open: as given where any file is allowed, and otherwise resolved.
fs::path SourceResolver::admit(const fs::path& path) const {
  if (policy_.allowed_folders.empty()) {
    if (policy_.any_file) return path;
    fail(ErrorCode::forbidden,
         "this server reads no local files; send the document as base64 or a URL, or start it with "
         "--allow-dir");
  }
  std::error_code error;
  fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  if (error || std::ranges::none_of(policy_.allowed_folders, std::bind_front(is_inside, resolved)))
    fail(ErrorCode::forbidden, "{} is outside the folders that --allow-dir allows",
         valid_utf8(path.string()));
  return resolved;
}

Source SourceResolver::open_file(const fs::path& path) const {
  const fs::path admitted = admit(path);
  const std::string name = valid_utf8(path.string());
  // Opening a device can itself do something, so the type is checked before as well as after.
  struct stat status{};
  const auto require_readable_type = [&] {
    if (S_ISDIR(status.st_mode)) fail(ErrorCode::bad_argument, "{} is a folder; name a file in it", name);
    if (!S_ISREG(status.st_mode) && !(S_ISFIFO(status.st_mode) && policy_.standard_input))
      fail(ErrorCode::unsupported, "{} is not a regular file", name);
  };
  if (stat(admitted.c_str(), &status) == 0) require_readable_type();
  File file =
      policy_.allowed_folders.empty() ? File(::open(admitted.c_str(), kReadFlags)) : open_resolved(admitted);
  if (!file && (errno == ENOENT || errno == ENOTDIR)) fail(ErrorCode::not_found, "file not found: {}", name);
  if (!file || fstat(file.descriptor(), &status) != 0)
    fail(ErrorCode::io, "cannot open {}: {}", name, system_reason());
  require_readable_type();
  if (S_ISREG(status.st_mode)) return make_source(name, std::move(file), stamp_of(status));
  // Until its writer comes, a named pipe reads as if it had ended.
  pollfd pipe{.fd = file.descriptor(), .events = POLLIN};
  poll(&pipe, 1, -1);
  fcntl(file.descriptor(), F_SETFL, O_RDONLY);
  return drain(name, file.descriptor());
}

Source SourceResolver::download(const std::string& url, const std::stop_token& stop) const {
  File file = File::in_memory();
  HttpRequest request{.url = url, .stop = stop};
  request.receive = [&](const HttpResponse&, std::string_view piece) { file.write(piece); };
  if (!policy_.any_address)
    request.check_address = [this](const std::string& host, const std::string& address) {
      if (!is_public_address(address) && !std::ranges::contains(policy_.allowed_hosts, host))
        fail(ErrorCode::forbidden,
             "{0} is a private address; start the server with --allow-url-host {0} to fetch from it", host);
    };
  const int status = send(request).status;
  if (status / 100 != 2)
    fail(status == 404 ? ErrorCode::not_found : ErrorCode::network, "{} answered with HTTP status {}",
         parse_url(url).host, status);
  return make_source(display_name(url), std::move(file));
}

bool SourceResolver::is_folder(std::string_view source) const {
  if (source.empty() || source.size() >= PATH_MAX || policy_.attachments.contains(source)) return false;
  try {
    std::error_code ignored;
    return fs::is_directory(admit(path_of(source)), ignored);
  } catch (const Error&) {
    return false;  // `open` gives the reason.
  }
}

std::vector<FolderEntry> SourceResolver::list(std::string_view folder) const {
  const fs::path root = path_of(folder);
  admit(root);
  std::vector<FolderEntry> entries;
  for (std::vector<fs::path> waiting{{}}; !waiting.empty();) {
    const fs::path below = std::move(waiting.back());
    waiting.pop_back();
    std::error_code error;
    for (fs::directory_iterator it(root / below, error), end; !error && it != end; it.increment(error)) {
      const std::string name = it->path().filename();
      if (name.starts_with('.') || name.starts_with("~$")) continue;  // "~$" marks Office's lock files.
      std::error_code unreadable;
      if (it->is_directory(unreadable) && !it->is_symlink(unreadable))
        waiting.push_back(below / name);
      else if (it->is_regular_file(unreadable))
        entries.push_back({it->path(), below / name});
      else
        entries.push_back({it->path(), below / name, "not a regular file"});
      if (entries.size() > limits::kFolderFiles)
        fail(ErrorCode::too_large, "the folder holds more than the limit of {} files", limits::kFolderFiles);
    }
    if (error) entries.push_back({root / below, below, error.message()});
  }
  std::ranges::sort(entries, {}, &FolderEntry::relative);
  return entries;
}

}  // namespace bifolio::input
