// Where blocks stand among each other.
#pragma once

#include <span>
#include <vector>

#include "model/document.h"

namespace bifolio::layout {

// How often one page may compare a block with another. Beyond it, rules that need all pairs are skipped.
constexpr std::size_t kMostComparisons = 1'000'000;

// Notes the white space between each block and the next, where that stands under it.
void measure_spaces(std::span<Block> blocks, const Box& frame);

// Sorts the blocks by their places. Those with the same place keep their order.
void reorder(std::vector<Block>& blocks, std::span<const std::size_t> places);

// Puts each of `extra` after the block that it lies beside or under. `blocks` keep their order.
void insert_by_position(std::vector<Block>& blocks, std::vector<Block> extra);

}  // namespace bifolio::layout
