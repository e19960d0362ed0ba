#include "layout/order/obstacles.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace bifolio::layout {
namespace {

constexpr float kIconHeight = 2.5f;  // Ems. A smaller picture sits in a line or beside it.
constexpr float kShortestColumnRule = 20, kRuledMargin = 0.4f;  // Ems.
constexpr int kMostColumnRules = 16;
constexpr float kOverhang = 0.3f;  // Ems by which a frame may reach into the white space around it.

}  // namespace

std::optional<Item> obstacle_of(const PageContent& page, const Claim& claim, std::span<const TextLine> pieces,
                                float em) {
  const Block& block = claim.block;
  // The field of a form takes its whole row, so that the form is not read in columns.
  if (block.kind == BlockKind::paragraph) return Item{.box = block.type.column};
  Item item{.box = block.box.grown(-kOverhang * std::min(em, block.box.width()),
                                   -kOverhang * std::min(em, block.box.height()))};
  if (block.kind == BlockKind::table || block.kind == BlockKind::formula) {
    if (!claim.runs.empty() && !is_scanned(page.runs[claim.runs[0]])) item.sequence = claim.runs[0];
    return item;
  }
  const auto lies_on_it = [&](const TextLine& piece) { return block.box.contains(piece.box.center()); };
  if (block.kind == BlockKind::seal || block.box.height() < kIconHeight * em ||
      std::ranges::any_of(pieces, lies_on_it))
    return std::nullopt;
  return item;
}

void widen_ruled_gutters(std::span<Item> items, std::span<const Box> rules, float em) {
  const auto is_column_rule = [&](const Box& rule) {
    return rule.height() > kShortestColumnRule * em && rule.width() < em;
  };
  for (const Box& rule : rules | std::views::filter(is_column_rule) | std::views::take(kMostColumnRules)) {
    const Box gutter = rule.grown(kRuledMargin * em, 0);
    for (Item& item : items) {
      Box& box = item.box;
      if (box.width() < 2 * em || y_overlap(box, rule) <= 0) continue;
      if (box.right > gutter.left && box.right < gutter.right) box.right = gutter.left;
      if (box.left > gutter.left && box.left < gutter.right) box.left = gutter.right;
    }
  }
}

}  // namespace bifolio::layout
