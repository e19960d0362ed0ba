// A compound file is a small FAT file system: a header, a table that chains sectors into streams, and a
// directory in which each folder's entries form a binary tree. The offsets are those of [MS-CFB].
#include "office/legacy/compound_file.h"

#include "model/unicode.h"
#include "office/refusals.h"

namespace bifolio::office {
namespace {

constexpr std::uint32_t kLastSector = 0xFFFFFFFA;  // Higher numbers end a chain.
constexpr std::size_t kEntryBytes = 128, kMiniSectorBytes = 64, kShortStreamBytes = 4096;

namespace header {
constexpr std::size_t kSectorShift = 30, kDirectory = 48, kMoreTableSectors = 68, kTableSectors = 76,
                      kEnd = 512;
}
namespace entry {
constexpr std::size_t kNameEnd = 64, kType = 66, kLeft = 68, kRight = 72, kChild = 76, kStart = 116,
                      kSize = 120;
constexpr char kStreamType = 2;
}  // namespace entry

void append_numbers(std::vector<std::uint32_t>& numbers, std::string_view bytes) {
  for (std::size_t at = 0; at + 4 <= bytes.size(); at += 4) numbers.push_back(little_endian(bytes, at, 4));
}

std::string name_of(std::string_view record) {
  std::u16string name;
  for (std::size_t at = 0; at < entry::kNameEnd && little_endian(record, at, 2) != 0; at += 2)
    name += static_cast<char16_t>(little_endian(record, at, 2));
  return lower_case(to_utf8(name));
}

}  // namespace

std::uint32_t little_endian(std::string_view bytes, std::size_t offset, int width) {
  std::uint32_t number = 0;
  for (int i = 0; i < width && offset + i < bytes.size(); ++i)
    number |= std::uint32_t{static_cast<unsigned char>(bytes[offset + i])} << (8 * i);
  return number;
}

CompoundFile::CompoundFile(std::string_view bytes) : bytes_(bytes) {
  const std::uint32_t shift = little_endian(bytes, header::kSectorShift, 2);
  if (bytes.size() < header::kEnd || (shift != 9 && shift != 12)) refuse_truncated();
  sector_size_ = std::size_t{1} << shift;
  read_allocation_table();
  read_directory();
}

std::string_view CompoundFile::sector(std::uint32_t number) const {
  const std::size_t offset = (std::size_t{number} + 1) * sector_size_;
  if (offset >= bytes_.size()) refuse_truncated();
  return bytes_.substr(offset, sector_size_);
}

std::vector<std::uint32_t> CompoundFile::chain(std::uint32_t start) const {
  std::vector<std::uint32_t> sectors;
  for (std::uint32_t at = start; at <= kLastSector; at = next_sector_[at]) {
    if (at >= next_sector_.size() || sectors.size() >= next_sector_.size()) refuse_truncated();
    sector(at);
    sectors.push_back(at);
  }
  return sectors;
}

void CompoundFile::read_allocation_table() {
  std::vector<std::uint32_t> table_sectors;
  append_numbers(table_sectors, bytes_.substr(header::kTableSectors, header::kEnd - header::kTableSectors));
  const std::size_t sectors = bytes_.size() / sector_size_;
  for (std::uint32_t more = little_endian(bytes_, header::kMoreTableSectors, 4);
       more <= kLastSector && table_sectors.size() < sectors && sector(more).size() == sector_size_;) {
    append_numbers(table_sectors, sector(more));
    more = table_sectors.back();
    table_sectors.pop_back();
  }
  for (const std::uint32_t number : table_sectors)
    if (number <= kLastSector && next_sector_.size() < sectors) append_numbers(next_sector_, sector(number));
}

void CompoundFile::read_directory() {
  std::string directory;
  for (const std::uint32_t number : chain(little_endian(bytes_, header::kDirectory, 4)))
    directory += sector(number);
  if (little_endian(directory, entry::kSize, 4) > 0)
    mini_stream_ = chain(little_endian(directory, entry::kStart, 4));

  std::vector<bool> seen(directory.size() / kEntryBytes);
  for (std::vector waiting{little_endian(directory, entry::kChild, 4)}; !waiting.empty();) {
    const std::uint32_t index = waiting.back();
    waiting.pop_back();
    if (index >= seen.size() || seen[index]) continue;
    seen[index] = true;
    const auto record = std::string_view(directory).substr(index * kEntryBytes, kEntryBytes);
    waiting.push_back(little_endian(record, entry::kLeft, 4));
    waiting.push_back(little_endian(record, entry::kRight, 4));
    if (record[entry::kType] != entry::kStreamType) continue;
    const Stream stream{little_endian(record, entry::kStart, 4), little_endian(record, entry::kSize, 4)};
    if (stream.size >= kShortStreamBytes && chain(stream.start).size() * sector_size_ < stream.size)
      refuse_truncated();
    streams_.emplace(name_of(record), stream);
  }
}

std::string_view CompoundFile::head(const std::string& name) const {
  const auto found = streams_.find(name);
  if (found == streams_.end() || found->second.size == 0) return {};
  const auto [start, size] = found->second;
  if (size >= kShortStreamBytes) return sector(start).substr(0, kMiniSectorBytes);
  const std::size_t offset = start * kMiniSectorBytes;
  if (offset / sector_size_ >= mini_stream_.size()) refuse_truncated();
  const std::string_view holder = sector(mini_stream_[offset / sector_size_]);
  return holder.substr(std::min(offset % sector_size_, holder.size()), kMiniSectorBytes);
}

}  // namespace bifolio::office
