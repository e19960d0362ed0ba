#include "office/ooxml/archive.h"

#include <algorithm>

#include <zip.h>

#include "model/error.h"
#include "model/limits.h"
#include "model/unicode.h"
#include "office/clean.h"
#include "office/refusals.h"

namespace bifolio::office {
namespace {

constexpr std::size_t kChunkBytes = 128 * 1024;  // A chunk and the tree parsed from it stay in the cache.
// The most repetitive real sheets shrink some fiftyfold. Small entries may shrink as they like.
constexpr std::uint64_t kExpansion = 250;
constexpr std::uint64_t kSmallEntryBytes = 64 * limits::kMebibyte;

std::string key_of(std::string_view name) {
  std::string key = lower_case(name);
  std::ranges::replace(key, '\\', '/');
  return key;
}

zip* open(std::string_view bytes) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  if (zip* archive = zip_open_from_source(source, ZIP_RDONLY, nullptr)) return archive;
  zip_source_free(source);
  refuse_truncated();
}

void check_unzipped(std::uint64_t bytes) {
  if (bytes > limits::kUnzippedBytes)
    fail(ErrorCode::too_large, "The file expands to more than the limit of {} MiB when unzipped.",
         limits::kUnzippedBytes / limits::kMebibyte);
}

}  // namespace

Archive::Archive(std::string_view bytes) : zip_(open(bytes), zip_discard) {
  std::uint64_t total = 0;
  for (zip_int64_t i = 0, count = zip_get_num_entries(zip_.get(), 0); i < count; ++i) {
    zip_stat_t stat;
    if (zip_stat_index(zip_.get(), i, 0, &stat) != 0) refuse_truncated();
    if (stat.encryption_method != ZIP_EM_NONE) refuse_password();
    check_unzipped(stat.size);
    check_unzipped(total += stat.size);
    if (stat.size > kSmallEntryBytes && stat.size / kExpansion > stat.comp_size)
      fail(ErrorCode::too_large, "The file's part {} expands to {} MiB, more than {} times its zipped size.",
           clean(stat.name), stat.size / limits::kMebibyte, kExpansion);
    entries_.emplace(key_of(stat.name), Entry{stat.index, stat.size});
  }
}

bool Archive::has(std::string_view name) const { return entries_.contains(key_of(name)); }

const Archive::Entry& Archive::entry(std::string_view name) const {
  const auto found = entries_.find(key_of(name));
  if (found == entries_.end())
    fail(ErrorCode::damaged, "The file is damaged: its part {} is missing.", clean(name));
  return found->second;
}

std::string Archive::read(std::string_view name) {
  std::string bytes;
  bytes.reserve(entry(name).size);
  read_in_chunks(name, [&](std::string_view chunk) { bytes += chunk; });
  return bytes;
}

void Archive::read_in_chunks(std::string_view name, const std::function<void(std::string_view)>& take) {
  const auto [index, size] = entry(name);
  check_unzipped(unzipped_ += size);
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(zip_.get(), index, 0),
                                                               zip_fclose);
  const auto chunk = std::make_unique_for_overwrite<char[]>(kChunkBytes);
  for (std::uint64_t done = 0;;) {
    const zip_int64_t length = file ? zip_fread(file.get(), chunk.get(), kChunkBytes) : -1;
    if (length == 0) return;
    if (length < 0)
      fail(ErrorCode::damaged, "The file is damaged: its part {} cannot be unzipped.", clean(name));
    done += length;
    if (done > size)
      fail(ErrorCode::damaged, "The file is damaged: its part {} expands past its stated size.", clean(name));
    take({chunk.get(), static_cast<std::size_t>(length)});
  }
}

}  // namespace bifolio::office
