// The reading order of a page's blocks. The columns give the thread of the text, and all else is placed by
// it.
#pragma once

#include <span>
#include <vector>

#include "layout/rules.h"
#include "model/page_content.h"

namespace bifolio::layout {

// How often one page may compare a block with another. Beyond it, rules that need all pairs are skipped.
constexpr std::size_t kMostComparisons = 1'000'000;

struct PageParts {
  std::vector<Block> flowing;   // Column by column.
  std::vector<Block> floating;  // Icons, seals and pictures behind the text.
  std::vector<Block> apart;     // Sideways text, line numbers and watermarks.
  std::vector<Block> tagged;    // In their author's order, which holds.
  std::vector<Block> comments;
};

std::vector<Block> arrange(PageParts parts, std::span<const Region> regions, Trace trace);

// Notes the white space between each block and the next, where that stands under it.
void measure_spaces(std::span<Block> blocks, const Box& frame);

// The region of a layout model that holds most of the block, or null.
const Region* region_of(const Block& block, std::span<const Region> regions);

}  // namespace bifolio::layout
