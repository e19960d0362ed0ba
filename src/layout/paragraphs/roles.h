// The roles that one page is enough to settle. Each function takes its blocks in reading order.
#pragma once

#include <span>
#include <vector>

#include "model/document.h"
#include "model/page_content.h"

namespace bifolio::layout {

// Gives list items their depth, from how far they are indented.
void nest_lists(std::span<Block> blocks, bool right_to_left);

void label_captions(std::span<Block> blocks, float em);

// Takes kinds and order from the regions that a layout model found.
void follow_regions(std::vector<Block>& blocks, std::span<const Region> regions);

}  // namespace bifolio::layout
