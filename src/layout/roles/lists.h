#pragma once

#include <span>

#include "model/document.h"

namespace bifolio::layout {

// Gives list items their depth, from how far they are indented. The blocks come column by column.
void nest_lists(std::span<Block> blocks, bool right_to_left);

}  // namespace bifolio::layout
