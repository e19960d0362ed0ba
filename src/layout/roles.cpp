#include "layout/roles.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "layout/markers.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kNestingIndent = 0.8f;  // Ems. Numbers that are set flush right differ by less.
constexpr std::size_t kDeepestList = 9;
constexpr float kSmallType = 0.94f;    // Of the body size.
constexpr float kCaptionReach = 1.5f;  // Ems from a figure to a caption that has no label.
constexpr float kRuleReach = 2;        // Ems from the rule above footnotes to the first of them.
constexpr float kPageFoot = 0.7f;      // Of the page's height: where the last footnote ends, at the highest.
constexpr std::size_t kMostFootnotes = 100;

bool is_text(const Block& block) {
  return block.kind == BlockKind::paragraph || block.kind == BlockKind::list_item;
}
bool is_picture(const Block& block) {
  return block.kind == BlockKind::figure || block.kind == BlockKind::chart;
}

std::size_t raised_mark(const Block& block) {
  const std::vector<StyledSpan>& spans = block.text.spans;
  const bool raised = !spans.empty() && spans[0].begin == 0 && spans[0].style.superscript;
  return raised && spans[0].end < block.text.plain.size() ? spans[0].end : 0;
}

// "12 Text" or "* Text", on the baseline.
std::size_t level_mark(std::string_view text) {
  std::string_view rest = text;
  while (std::u32string_view(U"*∗†‡§¶").contains(first_code_point(rest))) take_code_point(rest);
  if (rest.size() == text.size())
    for (int i = 0; i < 3 && is_digit(first_code_point(rest)); ++i) take_code_point(rest);
  const bool closed = rest.starts_with(' ') || is_upper(first_code_point(rest));
  return closed ? text.size() - rest.size() : 0;
}

// The short rule that typesetters put between the text and its footnotes.
bool has_rule_above(const Block& block, const PageContent& page, float em) {
  return std::ranges::any_of(page.rules, [&](const Box& rule) {
    const float above = block.box.top - rule.bottom;
    return above > -em / 2 && above < std::min(kRuleReach * em, block.type.space_above) &&
           rule.width() > 2 * em && rule.width() < 0.6f * page.frame.width() &&
           std::abs(rule.left - block.box.left) < 2.5f * em;
  });
}

bool is_last_in_column(std::span<const Block> blocks, std::size_t i) {
  return i + 1 == blocks.size() || blocks[i + 1].box.top < blocks[i].box.top;
}

std::optional<BlockKind> kind_of(Region::Kind kind) {
  switch (kind) {
    case Region::Kind::title:
    case Region::Kind::heading:
      return BlockKind::heading;
    case Region::Kind::caption:
      return BlockKind::caption;
    case Region::Kind::footnote:
      return BlockKind::footnote;
    case Region::Kind::header:
      return BlockKind::header;
    case Region::Kind::footer:
      return BlockKind::footer;
    case Region::Kind::page_number:
      return BlockKind::page_number;
    default:
      return std::nullopt;
  }
}

}  // namespace

void nest_lists(std::span<Block> blocks, bool right_to_left) {
  std::vector<float> indents;  // Of the open lists.
  for (Block& block : blocks) {
    if (block.lines.empty()) continue;
    const Box &line = block.lines[0].box, &column = block.type.column;
    const float indent = right_to_left ? column.right - line.right : line.left - column.left;
    const float step = kNestingIndent * block.type.size;
    const bool item = block.kind == BlockKind::list_item;
    while (!indents.empty() && indent < indents.back() + (item ? -step : step)) indents.pop_back();
    if (!item) continue;
    if (indents.empty() || (indent > indents.back() + step && indents.size() < kDeepestList))
      indents.push_back(indent);
    block.level = static_cast<int>(indents.size());
  }
}

void label_captions(std::span<Block> blocks, float em) {
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    Block& block = blocks[i];
    if (block.kind != BlockKind::paragraph) continue;
    const bool under_picture = i > 0 && is_picture(blocks[i - 1]) &&
                               block.type.space_above < kCaptionReach * em &&
                               blocks[i - 1].box.grown(em, INFINITY).contains(block.box);
    const bool set_apart =
        block.origin != Origin::ocr && (block.type.size < kSmallType * em || block.type.italic);
    if (opens_caption(block.text.plain) || (under_picture && set_apart)) block.kind = BlockKind::caption;
  }
}

void label_footnotes(std::vector<Block>& blocks, const PageContent& page, float em) {
  const auto depth = [&](float y) { return (y - page.frame.top) / page.frame.height(); };
  std::size_t tried = 0;
  for (std::size_t begin = 1; begin < blocks.size(); ++begin) {
    const Block& first = blocks[begin];
    if (!is_text(first) || depth(first.box.top) < 1 - kPageFoot || first.type.space_above < em / 4) continue;
    // The page's own body size is no guide where notes fill most of it.
    const float text_size = std::max(em, is_text(blocks[begin - 1]) ? blocks[begin - 1].type.size : 0);
    const bool small = first.type.size < kSmallType * text_size, raised = raised_mark(first) > 0;
    if ((!small && !raised) || ++tried > kMostFootnotes) continue;
    if (!(raised && small) && !has_rule_above(first, page, em)) continue;

    std::size_t end = begin + 1;
    while (!is_last_in_column(blocks, end - 1) && is_text(blocks[end]) && blocks[end].type.space_above < em &&
           blocks[end].type.size < first.type.size / kSmallType)
      ++end;
    const bool at_foot = depth(blocks[end - 1].box.bottom) > kPageFoot &&
                         (is_last_in_column(blocks, end - 1) || blocks[end].lines.size() <= 2);
    if (!at_foot) continue;
    for (Block& note : std::span(blocks).subspan(begin, end - begin)) {
      note.kind = BlockKind::footnote;
      note.level = 0;
      if (note.marker.empty())
        take_marker(note, raised_mark(note) ? raised_mark(note) : level_mark(note.text.plain));
    }
    begin = end - 1;
  }

  float foot = -INFINITY;
  for (const Block& block : blocks)
    if (block.kind == BlockKind::footnote) foot = std::max(foot, block.box.bottom);
  if (std::isinf(foot)) return;
  auto end = blocks.end();
  while (std::prev(end)->box.top > foot) --end;  // Running feet stay last.
  std::stable_partition(blocks.begin(), end,
                        [](const Block& block) { return block.kind != BlockKind::footnote; });
}

void follow_regions(std::vector<Block>& blocks, std::span<const Region> regions) {
  if (regions.empty()) return;
  std::vector<std::pair<int, Block>> ordered;
  int order = kNone;  // A block outside every region stays behind the one before it.
  for (Block& block : blocks) {
    const auto share = [&](const Region& region) { return share_inside(block.box, region.box); };
    const Region& region = *std::ranges::max_element(regions, {}, share);
    if (share(region) > 0.5f) {
      if (region.order != kNone) order = region.order;
      if (const std::optional<BlockKind> kind = kind_of(region.kind); kind && is_text(block)) {
        if (kind != BlockKind::footnote) restore_marker(block);
        block.kind = *kind;
        block.level = 0;
      }
    }
    ordered.emplace_back(order, std::move(block));
  }
  std::ranges::stable_sort(ordered, {}, &std::pair<int, Block>::first);
  for (std::size_t i = 0; i < blocks.size(); ++i) blocks[i] = std::move(ordered[i].second);
}

}  // namespace bifolio::layout
