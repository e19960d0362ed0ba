#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "vision/text_line.h"

namespace bifolio::vision {

// How a scanned line is set, in the pixels of its rectangle.
struct Typeface {
  enum class Style : std::uint8_t { regular, bold, code, italic };

  float size = 0;  // The em.
  float baseline = 0;
  Style style = Style::regular;
};

// One for each line. The lines go from top to bottom.
std::vector<Typeface> typefaces_of(std::span<const TextLine> lines);

}  // namespace bifolio::vision
