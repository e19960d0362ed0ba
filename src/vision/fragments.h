#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "vision/strip.h"

namespace bifolio::vision {

// Short strips that touch, one below another, and may be the pieces of a single line.
struct Stack {
  std::vector<std::size_t> members;
  Strip whole;  // Running downward.
};

// The detector breaks up widely spaced text that runs across the page, such as a stamped number.
std::vector<Stack> find_stacks(std::span<const Strip> strips);

}  // namespace bifolio::vision
