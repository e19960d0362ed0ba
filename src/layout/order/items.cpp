#include "layout/order/items.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kCapHeight = 0.65f;  // Ems.
constexpr float kIconHeight = 2.5f;  // Ems. A smaller picture sits in a line or beside it.
constexpr float kShortestColumnRule = 20, kRuledMargin = 0.4f;  // Ems.
constexpr int kMostColumnRules = 16;
constexpr float kOverhang = 0.3f;  // Ems by which a frame may reach into the white space around it.

}  // namespace

Item item_of(const PageContent& page, std::span<const TextLine> pieces, int index) {
  const TextLine& piece = pieces[index];
  const Run& last = page.runs[piece.runs.back()];
  const bool streamed = !is_scanned(last);
  const bool followed = streamed && index + 1 < std::ssize(pieces) && share_a_line(piece, pieces[index + 1]);
  return {.id = index,
          .box = {piece.box.left, piece.baseline - kCapHeight * piece.size, piece.box.right, piece.baseline},
          .size = piece.size,
          .sequence = streamed ? piece.runs.front() : kNone,
          .followed_at = followed ? pieces[index + 1].box.left : -INFINITY,
          .bold = run_font(page, last).bold,
          .code = run_font(page, last).monospace,
          .opens_small = is_lower(first_code_point(page.runs[piece.runs[0]].text)),
          .label = ends_with_colon(last.text),
          .numeric = std::ranges::all_of(
              piece.runs, [&](int id) { return leading_letters(page.runs[id].text).empty(); })};
}

std::optional<Item> item_of(const PageContent& page, const Claim& claim, std::span<const TextLine> pieces,
                            float em) {
  const Block& block = claim.block;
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
