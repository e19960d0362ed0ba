#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "vision/oriented_rect.h"

namespace bifolio::vision {

// Short rectangles that touch, one below another, and may be the pieces of a single line.
struct Stack {
  std::vector<std::size_t> members;
  OrientedRect whole;  // Running downward.
};

// The detector breaks up widely spaced text that runs across the page, such as a stamped number.
std::vector<Stack> find_stacks(std::span<const OrientedRect> rects);

}  // namespace bifolio::vision
