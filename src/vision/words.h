#pragma once

#include <span>
#include <string>
#include <vector>

#include "vision/text_line.h"

namespace bifolio::vision {

struct Word {
  std::string text;
  Interval extent;  // Along the rectangle.
  float confidence = 0;
};

// Divides a line at the spaces that were read, and at those that the recogniser dropped. The words run from
// left to right, and the text of each is in logical order.
std::vector<Word> words_of(const TextLine& line);

// The words, joined in the order in which they are read.
std::string line_text(std::span<const Word> words);

}  // namespace bifolio::vision
