// The detector misses a lone digit now and then. In a table that shows as a place in a column of
// numbers, level with other text, where there is ink but no line.
#pragma once

#include <span>
#include <vector>

#include "vision/text_line.h"

namespace bifolio::vision {

// `lines` were read in the BGR `picture`.
std::vector<OrientedRect> find_missed_digits(std::span<const TextLine> lines, const cv::Mat& picture);

// Whether what was read in such a place is surely a number, and no border or box.
bool is_clear_number(const TextLine& line);

}  // namespace bifolio::vision
