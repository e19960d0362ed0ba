#include "layout/roles/lists.h"

#include <vector>

namespace bifolio::layout {
namespace {

constexpr float kNestingIndent = 0.8f;  // Ems. Numbers that are set flush right differ by less.
constexpr std::size_t kDeepestList = 9;
constexpr std::size_t kMostRunningHeads = 2, kLongestOpeningList = 50;  // Blocks.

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

}  // namespace bifolio::layout
