#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace bifolio::image {

// Reads integers at offsets that the file chose. Whatever lies past its end is 0.
struct Fields {
  std::string_view bytes;
  std::endian order = std::endian::big;

  std::int64_t at(std::size_t offset, int size) const {
    if (offset > bytes.size() || size > bytes.size() - offset) return 0;
    std::int64_t value = 0;
    for (int i = 0; i < size; ++i) {
      const int place = order == std::endian::big ? i : size - 1 - i;
      value = value << 8 | static_cast<unsigned char>(bytes[offset + place]);
    }
    return value;
  }
};

}  // namespace bifolio::image
