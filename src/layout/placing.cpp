#include "layout/placing.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace bifolio::layout {
namespace {

// The number of blocks that come before it.
std::size_t place_of(const Block& block, std::span<const Block> blocks) {
  std::size_t place = 0;
  float nearest = INFINITY, bottom = -INFINITY;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const Box& box = blocks[i].box;
    bottom = std::max(bottom, box.bottom);
    const float distance =
        std::max(0.f, -y_overlap(box, block.box)) + std::max(0.f, -x_overlap(box, block.box));
    if (box.top > block.box.center().y || distance >= nearest) continue;
    nearest = distance;
    place = i + 1;
  }
  return block.box.top >= bottom ? blocks.size() : place;
}

}  // namespace

void measure_spaces(std::span<Block> blocks, const Box& frame) {
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    Block& block = blocks[i];
    block.type.space_above = block.box.top - frame.top;
    block.type.space_below = frame.bottom - block.box.bottom;
    if (i == 0 || blocks[i - 1].box.center().y > block.box.top) continue;
    block.type.space_above = blocks[i - 1].type.space_below = block.box.top - blocks[i - 1].box.bottom;
  }
}

void reorder(std::vector<Block>& blocks, std::span<const std::size_t> places) {
  if (std::ranges::is_sorted(places)) return;
  std::vector<std::size_t> order(blocks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return places[i]; });
  std::vector<Block> sorted;
  sorted.reserve(blocks.size());
  for (const std::size_t i : order) sorted.push_back(std::move(blocks[i]));
  blocks = std::move(sorted);
}

void insert_by_position(std::vector<Block>& blocks, std::vector<Block> extra) {
  if (blocks.empty()) blocks.swap(extra);
  if (extra.empty()) return;
  const bool affordable = blocks.size() * extra.size() < kMostComparisons;
  std::vector<std::size_t> places(blocks.size());
  std::iota(places.begin(), places.end(), 1);
  for (const Block& block : extra) places.push_back(affordable ? place_of(block, blocks) : blocks.size());
  blocks.append_range(extra | std::views::as_rvalue);
  reorder(blocks, places);
}

}  // namespace bifolio::layout
