#include "layout/figures/label_pool.h"

#include <algorithm>

namespace bifolio::layout {
namespace {

constexpr std::size_t kMostInBand = 2000;  // Bounds the work for a mark on a page of countless labels.

float middle(const Label& label) { return label.line->middle(); }

}  // namespace

LabelPool::LabelPool(const PageAnalysis& analysis) : em_(analysis.em) {
  const auto add_tagged = [&](const Box& box) {
    if (!box.empty())
      tagged_.push_back({.box = box, .size = std::min(em_, box.height()), .prose = Prose::paragraph});
  };
  for (const Claim& claim : analysis.tagged) {
    for (const Line& line : claim.block.lines) add_tagged(line.box);
    for (const Cell& cell : claim.block.table.cells) add_tagged(cell.box);
  }
  for (const TextLine& line : analysis.lines) labels_.push_back({&line});
  for (const TextLine& line : tagged_) labels_.push_back({&line});
  std::ranges::sort(labels_, {}, middle);
  has_prose_ = std::ranges::any_of(labels_, &Label::is_prose);
}

std::span<Label> LabelPool::level_with(const Box& area) {
  const auto first = std::ranges::lower_bound(labels_, area.top, {}, middle);
  const auto last = std::ranges::upper_bound(first, labels_.end(), area.bottom, {}, middle);
  return {first, std::min<std::size_t>(last - first, kMostInBand)};
}

}  // namespace bifolio::layout
