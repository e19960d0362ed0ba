#pragma once

#include <span>
#include <vector>

#include "vision/text_line.h"

namespace bifolio::vision {

// For each line, whether it is code. The lines go from top to bottom.
std::vector<bool> find_code(std::span<const TextLine> lines);

}  // namespace bifolio::vision
