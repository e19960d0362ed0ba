#include "layout/paragraphs/roles.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "layout/document/body.h"
#include "layout/markers.h"
#include "layout/placing.h"
#include "layout/words.h"

namespace bifolio::layout {
namespace {

constexpr float kNestingIndent = 0.8f;  // Ems. Numbers that are set flush right differ by less.
constexpr std::size_t kDeepestList = 9;
constexpr std::size_t kMostRunningHeads = 2, kLongestOpeningList = 50;  // Blocks.
constexpr std::size_t kMostLegends = 8;
constexpr float kSmallType = 0.94f;    // Of the body size.
constexpr float kCaptionReach = 1.5f;  // Ems from a figure to a caption that has no label.
bool is_picture(const Block& block) {
  return block.kind == BlockKind::figure || block.kind == BlockKind::chart;
}

// Small or italic type that hangs from a picture, or that carries on a caption.
bool explains(const Block& block, const Block& above, float em) {
  const bool small = block.type.size < kSmallType * em;
  if (above.kind == BlockKind::caption)
    return small && block.type.space_above < em / 3 &&
           std::abs(block.type.size / above.type.size - 1) < 1 - kSmallType;
  return is_picture(above) && block.kind == BlockKind::paragraph && block.origin != Origin::ocr &&
         (small || block.type.italic) && block.type.space_above < kCaptionReach * em &&
         above.box.grown(em, INFINITY).contains(block.box);
}

bool is_legend(const Block& block, const Block& below, float em) {
  if (block.kind == BlockKind::caption) return !opens_caption(block.text.plain);
  return is_prose(block) && block.box.top < below.box.bottom &&
         (block.type.size < kSmallType * em || (block.lines.size() <= 2 && !ends_sentence(block.text.plain)));
}

void make_caption(Block& block) {
  restore_marker(block);
  block.kind = BlockKind::caption;
  block.level = 0;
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
  std::size_t list_begin = 0;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    Block& block = blocks[i];
    if (block.lines.empty()) continue;
    const Box &line = block.lines[0].box, &column = block.type.column;
    // A drawn bullet is outside the line's box, but just as far outside for every item.
    const float indent = right_to_left ? column.right - line.right : line.left - column.left;
    const float step = kNestingIndent * block.type.size;
    const bool item = block.kind == BlockKind::list_item, was_open = !indents.empty();
    while (!indents.empty() && indent < indents.back() + (item ? -step : step)) indents.pop_back();
    if (!item) continue;
    if (!was_open) list_begin = i;
    // A page may open in the middle of an inner list, which shows when the outer one resumes.
    if (was_open && indents.empty() && list_begin <= kMostRunningHeads && i < kLongestOpeningList)
      for (Block& inner : blocks.subspan(list_begin, i - list_begin))
        inner.level += inner.kind == BlockKind::list_item && inner.level < kDeepestList;
    if (indents.empty() || (indent > indents.back() + step && indents.size() < kDeepestList))
      indents.push_back(indent);
    block.level = static_cast<int>(indents.size());
  }
}

void label_captions(std::span<Block> blocks, float em) {
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    Block& block = blocks[i];
    if (!is_prose(block)) continue;
    const bool labelled = block.kind == BlockKind::paragraph && opens_caption(block.text.plain);
    if (labelled || (i > 0 && explains(block, blocks[i - 1], em))) make_caption(block);
    if (!labelled) continue;
    // The legends and the titles of a figure's parts stand between it and its caption.
    std::size_t first = i;
    while (first > 0 && i - first < kMostLegends && is_legend(blocks[first - 1], blocks[first], em)) --first;
    if (first > 0 && is_picture(blocks[first - 1]))
      std::for_each(blocks.begin() + first, blocks.begin() + i, make_caption);
  }
}

void follow_regions(std::vector<Block>& blocks, std::span<const Region> regions) {
  if (regions.empty()) return;
  std::vector<std::size_t> places;
  std::size_t place = 0;  // A block outside every region stays behind the one before it.
  for (Block& block : blocks) {
    const auto share = [&](const Region& region) { return share_inside(block.box, region.box); };
    const Region& region = *std::ranges::max_element(regions, {}, share);
    if (share(region) > 0.5f) {
      if (region.order != kNone) place = region.order + 1;
      if (const std::optional<BlockKind> kind = kind_of(region.kind); kind && is_prose(block)) {
        if (kind != BlockKind::footnote) restore_marker(block);
        block.kind = *kind;
        block.level = 0;
      }
    }
    places.push_back(place);
  }
  reorder(blocks, places);
}

}  // namespace bifolio::layout
