#pragma once

#include <cstddef>
#include <cstdint>

namespace bifolio {

// Borrowed pixels: blue, green and red bytes, in rows without padding.
struct Pixels {
  static constexpr int kChannels = 3;

  std::uint8_t* data = nullptr;
  int width = 0, height = 0;

  std::size_t bytes() const { return std::size_t{kChannels} * width * height; }
};

}  // namespace bifolio
