#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace bifolio::office {

// The little-endian number at an offset; bytes past the end count as zero.
std::uint32_t little_endian(std::string_view bytes, std::size_t offset, int width);

// As much of an OLE compound file as tells what it holds, and whether it is whole and unlocked.
class CompoundFile {
 public:
  static constexpr std::string_view kSignature = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

  // Fails with `damaged`.
  explicit CompoundFile(std::string_view bytes);

  // Streams at the top level only, by lower-case name: those of embedded documents lie deeper.
  bool has(const std::string& name) const { return streams_.contains(name); }
  std::string_view head(const std::string& name) const;  // The first 64 bytes.

 private:
  struct Stream {
    std::uint32_t start = 0, size = 0;
  };
  std::string_view sector(std::uint32_t number) const;
  std::vector<std::uint32_t> chain(std::uint32_t start) const;
  void read_allocation_table();
  void read_directory();

  std::string_view bytes_;
  std::size_t sector_size_ = 0;
  std::vector<std::uint32_t> next_sector_;
  std::vector<std::uint32_t> mini_stream_;  // The sectors that hold the short streams.
  std::map<std::string, Stream> streams_;
};

}  // namespace bifolio::office
