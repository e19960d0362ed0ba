#pragma once

#include <span>
#include <vector>

#include "model/document.h"

namespace bifolio::layout {

// For each block, whether it is a paragraph that only opens with a number in brackets, as those of a statute
// do. The lines of a list's item hang from its marker.
std::vector<bool> find_numbered_paragraphs(std::span<const Block> blocks);

// Gives list items their depth, from how far they are indented. The blocks come column by column.
void nest_lists(std::span<Block> blocks, bool right_to_left);

}  // namespace bifolio::layout
