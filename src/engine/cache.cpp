#include "engine/cache.h"

#include <algorithm>
#include <ctime>

#include <fcntl.h>
#include <sys/stat.h>

#include "engine/process.h"
#include "engine/wire.h"
#include "input/digest.h"
#include "input/stamp.h"
#include "weights/store.h"

namespace bifolio::engine {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kRememberedDigests = 20'000;
constexpr std::size_t kMemoryPerWireByte = 2;  // Headers of strings and vectors, and the allocator's slack.
constexpr std::size_t kLargestEntry = limits::kDiskCacheBytes / 16;
constexpr std::size_t kTrimmedBytes = limits::kDiskCacheBytes / 4 * 3;  // Leaves room until the next trim.
// A file changed twice within one tick of its clock looks unchanged, so a fresh one is hashed every time.
constexpr std::time_t kSettledSeconds = 2;

std::size_t checksum(std::string_view bytes) { return std::hash<std::string_view>{}(bytes); }

std::string build_identity() {
  std::string build;
  for (const std::string_view program : {std::string_view("bifolio"), kReaderProgram, kVisionProgram})
    if (struct stat status{}; stat(program_path(program).c_str(), &status) == 0)
      build += input::stamp_of(status);
  return build;
}

}  // namespace

Cache::Cache(const Settings& settings)
    : in_memory_(settings.memory_cache),
      on_disk_(settings.disk_cache),
      documents_(limits::kMemoryCacheBytes),
      digests_(kRememberedDigests),
      settings_(fingerprint(settings)) {}

std::string Cache::digest(const input::File& file) {
  struct stat status{};
  const bool settled = fstat(file.descriptor(), &status) == 0 && status.st_nlink > 0 &&
                       std::time(nullptr) - status.st_ctime > kSettledSeconds;
  if (!settled) return input::sha256(file);
  const std::string stamp = input::stamp_of(status);
  if (const auto known = digests_.find(stamp)) return *known;
  std::string digest = input::sha256(file);
  digests_.keep(stamp, digest, 1);
  return digest;
}

fs::path Cache::entry_path(const CacheKey& key) {
  if (!on_disk_ || key.secret) return {};
  std::call_once(prepared_, [this] {
    const fs::path folder = input::cache_folder() / "results";
    if (input::make_private_folder(folder.parent_path()) && input::make_private_folder(folder))
      folder_ = folder;
    build_ = fmt::format("{}|{}|{}", build_identity(), weights::fingerprint(), settings_);
  });
  return folder_.empty() ? folder_ : folder_ / input::sha256(build_ + key.text);
}

std::shared_ptr<const Document> Cache::find(const CacheKey& key) {
  if (const auto held = documents_.find(key.text)) return *held;
  const input::File file(open(entry_path(key).c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) return nullptr;
  try {
    const std::string entry = file.read();
    const auto expected = wire::decode<std::size_t>(entry);
    const std::string_view body = std::string_view(entry).substr(sizeof expected);
    if (checksum(body) != expected) return nullptr;
    auto document = std::make_shared<const Document>(wire::decode<Document>(body));
    futimens(file.descriptor(), nullptr);  // `trim` goes by this time.
    if (in_memory_) documents_.keep(key.text, document, body.size() * kMemoryPerWireByte);
    return document;
  } catch (const Error&) {
    return nullptr;
  }
}

void Cache::keep(const CacheKey& key, const std::shared_ptr<const Document>& document) {
  if (!enabled()) return;
  const std::size_t size = wire::size_of(*document);
  if (in_memory_) documents_.keep(key.text, document, size * kMemoryPerWireByte);
  const fs::path path = entry_path(key);
  if (path.empty() || size > kLargestEntry) return;
  try {
    const std::string body = wire::encode(*document);
    input::write_atomically(path, wire::encode(checksum(body)) + body);
    // Listing the folder is slow and processes share no tally. A draw weighted by size lists it about once
    // for every kLargestEntry bytes that anyone writes.
    if (checksum(path.native()) % kLargestEntry < size) trim();
  } catch (const std::runtime_error&) {
    return;
  }
}

void Cache::trim() const {
  struct Entry {
    fs::file_time_type used;
    std::uintmax_t size;
    fs::path path;
  };
  std::vector<Entry> entries;
  for (const fs::directory_entry& file : fs::directory_iterator(folder_)) {
    std::error_code gone;
    Entry entry{file.last_write_time(gone), file.file_size(gone), file.path()};
    if (!gone) entries.push_back(std::move(entry));
  }
  std::ranges::sort(entries, std::greater{}, &Entry::used);
  std::uintmax_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.size;
    if (std::error_code gone; total > kTrimmedBytes) fs::remove(entry.path, gone);
  }
}

}  // namespace bifolio::engine
