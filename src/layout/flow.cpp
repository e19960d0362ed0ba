#include "layout/flow.h"

#include <ranges>

#include "layout/compose.h"
#include "layout/order/margins.h"
#include "layout/order/obstacles.h"
#include "layout/order/pieces.h"
#include "layout/order/stream_order.h"
#include "layout/paragraphs/paragraphs.h"

namespace bifolio::layout {
namespace {

// What is read in columns. Items number the pieces first, and then the obstacles.
struct TypeArea {
  const PageAnalysis& analysis;
  std::vector<TextLine> pieces;
  std::vector<Block> obstacles;

  // Right-to-left pages are laid out in a mirror, so that every rule about margins and indents holds for
  // them.
  Transform mirror() const { return {.a = analysis.right_to_left ? -1.f : 1.f}; }
  Box seen(const Box& box) const { return analysis.right_to_left ? mirror()(box) : box; }
};

// Moves the claims that take room into `area`, and the rest into `floating`.
std::vector<Flow> find_flows(TypeArea& area, std::span<Claim> claims, std::vector<Block>& floating) {
  const PageContent& page = area.analysis.page;
  const float em = area.analysis.em;
  std::vector<Item> items;
  const bool affordable = claims.size() * area.pieces.size() < kMostComparisons;
  for (Claim& claim : claims) {
    std::optional<Item> item =
        obstacle_of(page, claim, std::span(area.pieces).first(affordable ? area.pieces.size() : 0), em);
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
  widen_ruled_gutters(items, page.rules | seen | std::ranges::to<std::vector>(), em);
  std::vector<Flow> flows = cut_into_flows(items, em, area.analysis.trace.within(area.mirror()));
  return tears_lines(items, flows) ? follow_stream(items, em) : flows;
}

std::vector<Block> read_flows(std::span<const Flow> flows, TypeArea& area) {
  const PageAnalysis& analysis = area.analysis;
  const auto is_text = [&](int id) { return id < std::ssize(area.pieces); };
  struct Lead {
    Block* obstacle = nullptr;
    std::string_view rule;
  };
  std::vector<Passage> passages;
  std::vector<Lead> leads;
  for (const Flow& flow : flows)
    for (auto id = flow.items.begin(); id != flow.items.end();) {
      leads.push_back({is_text(*id) ? nullptr : &area.obstacles[*id++ - area.pieces.size()], flow.rule});
      std::vector<TextLine> pieces;
      for (; id != flow.items.end() && is_text(*id); ++id) pieces.push_back(std::move(area.pieces[*id]));
      for (TextLine& line :
           passages.emplace_back(join_pieces(analysis.page, std::move(pieces)), flow.column).lines)
        if (line.text.empty()) analysis.describe(line);
    }
  const Leading leading(passages);
  std::vector<Block> blocks;
  for (const auto& [lead, passage] : std::views::zip(leads, passages)) {
    const std::size_t begin = blocks.size();
    if (lead.obstacle) blocks.push_back(std::move(*lead.obstacle));
    read_passage(analysis, passage, leading, blocks);
    for (Block& block : std::span(blocks).subspan(begin)) {
      block.type.column = area.seen(passage.column);
      analysis.trace.note(block, lead.rule);
    }
  }
  return blocks;
}

}  // namespace

PageParts read_flowing_text(PageAnalysis& analysis, std::vector<Claim> claims) {
  const PageContent& page = analysis.page;
  TypeArea area{analysis, analysis.take_lines_outside(claims)};
  const Margins margins = take_margins(analysis, area.pieces);
  attach_drop_caps(analysis, area.pieces);
  attach_markers(analysis, area.pieces);

  PageParts parts;
  parts.flowing = read_flows(find_flows(area, claims, parts.floating), area);
  const auto composed = std::views::transform([&](const TextLine& part) {
    Block block = compose_lines(page, {&part, 1});
    analysis.trace.note(block, "break.margin");
    return block;
  });
  parts.flowing.insert_range(parts.flowing.begin(), margins.top | composed);
  parts.flowing.append_range(margins.bottom | composed);
  measure_spaces(parts.flowing, page.frame);
  if (!margins.numbering.empty())
    parts.apart.push_back(compose_aside(page, margins.numbering, Aside::numbering));
  if (!margins.tabs.empty()) parts.apart.push_back(compose_aside(page, margins.tabs, Aside::edge));
  return parts;
}

}  // namespace bifolio::layout
