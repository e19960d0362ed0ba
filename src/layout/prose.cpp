#include "layout/prose.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/compose.h"
#include "layout/line_text.h"
#include "layout/order/cuts.h"
#include "layout/order/items.h"
#include "layout/order/margins.h"
#include "layout/order/pieces.h"
#include "layout/order/strands.h"
#include "layout/paragraphs/footnotes.h"
#include "layout/paragraphs/paragraphs.h"
#include "layout/paragraphs/roles.h"
#include "layout/paragraphs/wrapping.h"
#include "layout/placing.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kLarge = 1.25f;          // Of the body size. An abstract or a standfirst is smaller.
constexpr std::size_t kLargestBox = 40;  // Blocks.

// What is read in columns. Items number the pieces first, and then the obstacles.
struct TypeArea {
  std::vector<TextLine> pieces;
  std::vector<Block> obstacles;
  float em = 0;
  bool estimated = false;
  // Right-to-left pages are laid out in a mirror, so that every rule about margins and indents holds for
  // them.
  bool mirrored = false;

  Box seen(const Box& box) const { return mirrored ? Box{-box.right, box.top, -box.left, box.bottom} : box; }
};

// Moves the claims that take room into `area`, and the rest into `floating`.
std::vector<Flow> find_flows(const PageContent& page, TypeArea& area, std::span<Claim> claims,
                             std::vector<Block>& floating) {
  std::vector<Item> items;
  const bool affordable = claims.size() * area.pieces.size() < kMostComparisons;
  for (Claim& claim : claims) {
    std::optional<Item> item =
        item_of(page, claim, std::span(area.pieces).first(affordable ? area.pieces.size() : 0), area.em);
    if (item) {
      item->id = static_cast<int>(area.pieces.size() + area.obstacles.size());
      item->box = area.seen(item->box);
      items.push_back(*item);
    }
    (item ? area.obstacles : floating).push_back(std::move(claim.block));
  }
  for (TextLine& piece : area.pieces) piece.box = area.seen(piece.box);
  for (int i = 0; i < std::ssize(area.pieces); ++i) items.push_back(item_of(page, area.pieces, i));
  const auto seen = std::views::transform([&](const Box& rule) { return area.seen(rule); });
  widen_ruled_gutters(items, page.rules | seen | std::ranges::to<std::vector>(), area.em);
  std::vector<Flow> flows = cut_into_flows(items, area.em);
  return tears_lines(items, flows) ? follow_stream(items, area.em) : flows;
}

std::vector<Block> read_flows(const PageContent& page, std::span<const Flow> flows, TypeArea area) {
  const std::vector<Box> dots = find_dots(page, area.em);
  const auto is_text = [&](int id) { return id < std::ssize(area.pieces); };
  std::vector<Passage> passages;
  std::vector<Block*> preceded_by;  // The obstacle, if any, that comes before each passage.
  for (const Flow& flow : flows)
    for (auto id = flow.items.begin(); id != flow.items.end();) {
      preceded_by.push_back(is_text(*id) ? nullptr : &area.obstacles[*id++ - area.pieces.size()]);
      std::vector<TextLine> pieces;
      for (; id != flow.items.end() && is_text(*id); ++id) pieces.push_back(std::move(area.pieces[*id]));
      Passage& passage = passages.emplace_back(join_pieces(page, std::move(pieces)), flow.column);
      passage.facts.reserve(passage.lines.size());
      for (const TextLine& line : passage.lines) {
        passage.facts.push_back(facts_of(page, line, dots, area.mirrored));
        passage.facts.back().estimated |= area.estimated;
        passage.facts.back().large = line.size > kLarge * area.em;
      }
    }

  const Leading leading(passages);
  std::vector<Block> blocks;
  for (const auto& [obstacle, passage] : std::views::zip(preceded_by, passages)) {
    const std::size_t begin = blocks.size();
    if (obstacle) blocks.push_back(std::move(*obstacle));
    read_passage(page, passage, leading, blocks);
    for (Block& block : std::span(blocks).subspan(begin)) block.type.column = area.seen(passage.column);
  }
  return blocks;
}

// Text that is set around a box widens below it, so the cuts put the box in the middle of a paragraph.
void reunite_around_boxes(std::span<Block> blocks) {
  for (std::size_t i = 2; i < blocks.size(); ++i) {
    const Block& rest = blocks[i];
    if (rest.kind != BlockKind::paragraph || !is_lower(first_code_point(rest.text.plain))) continue;
    const float near = rest.type.size / 2;
    const auto is_beginning = [&](const Block& block) {
      return block.kind == BlockKind::paragraph && block.lines.size() > 1 &&
             rest.box.right > block.box.right + kShortestWrapped * rest.type.size &&
             std::abs(block.box.left - rest.box.left) < near &&
             std::abs(block.box.bottom - rest.box.top) < near && !ends_sentence(block.text.plain);
    };
    const std::size_t reach = std::min(i, kLargestBox);
    const auto at = blocks.begin() + i, beginning = std::find_if(at - reach, at, is_beginning);
    if (beginning != at) std::rotate(beginning + 1, at, at + 1);
  }
}

}  // namespace

std::vector<Block> read_prose(const PageContent& page, RunIds runs, std::vector<Claim> others) {
  TypeArea area{.pieces = find_pieces(page, runs), .mirrored = reads_right_to_left(page, runs)};
  const float em = area.em = body_size(area.pieces);
  const bool right_to_left = area.mirrored;
  area.estimated = is_estimated(page, area.pieces);
  if (area.estimated) even_out_sizes(page, area.pieces, em);
  const Margins margins = take_margins(page, area.pieces, em);
  attach_drop_caps(page, area.pieces);
  attach_markers(page, area.pieces);

  std::vector<Block> floating;
  const std::vector<Flow> flows = find_flows(page, area, others, floating);
  std::vector<Block> blocks = read_flows(page, flows, std::move(area));
  reunite_around_boxes(blocks);
  const auto composed =
      std::views::transform([&](const TextLine& part) { return compose_lines(page, {&part, 1}); });
  blocks.insert_range(blocks.begin(), margins.top | composed);
  blocks.append_range(margins.bottom | composed);

  measure_spaces(blocks, page.frame);
  nest_lists(blocks, right_to_left);
  label_captions(blocks, em);
  label_footnotes(blocks, page, em);
  insert_by_position(blocks, std::move(floating));
  if (!margins.sides.empty()) {
    blocks.push_back(compose(page, margins.sides));
    blocks.back().kind = BlockKind::footer;
  }
  return blocks;
}

}  // namespace bifolio::layout
