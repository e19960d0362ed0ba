#pragma once

#include <span>
#include <vector>

#include "vision/text_line.h"

namespace bifolio::vision {

// How a scanned line is set, in the pixels of its strip.
struct Typeface {
  float size = 0;  // The em.
  float baseline = 0;
  bool bold = false;
};

// One for each line. Lines that differ by no more than the error of measuring get the same size.
std::vector<Typeface> typefaces_of(std::span<const TextLine> lines);

}  // namespace bifolio::vision
