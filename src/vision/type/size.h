#pragma once

#include <span>
#include <vector>

#include "vision/text_line.h"

namespace bifolio::vision {

// In the pixels of a line's rectangle.
struct TypeSize {
  float em = 0, baseline = 0;
};

// One for each line. Lines that differ by no more than the error of measuring get the same em.
std::vector<TypeSize> sizes_of(std::span<const TextLine> lines);

// Ideographs or Hangul, which fill their em.
bool has_square_glyphs(const TextLine& line);

}  // namespace bifolio::vision
