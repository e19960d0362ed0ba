// The detector misses a lone digit now and then. In a table it leaves a vacancy: a place in a column of
// numbers, level with other text, where there is ink but no line.
#pragma once

#include <span>
#include <vector>

#include "vision/text_line.h"

namespace bifolio::vision {

// `lines` were read in the BGR `picture`.
std::vector<Strip> find_vacancies(std::span<const TextLine> lines, const cv::Mat& picture);

// Whether what was read in a vacancy is surely a number, and no border or box.
bool fills_vacancy(const TextLine& line);

}  // namespace bifolio::vision
