#include "layout/roles/lists.h"

#include <cmath>
#include <map>

#include "layout/markers.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kNestingIndent = 0.8f;  // Ems. Numbers that are set flush right differ by less.
constexpr std::size_t kDeepestList = 9;
constexpr std::size_t kMostRunningHeads = 2, kLongestOpeningList = 50;  // Blocks.

constexpr float kHang = 0.4f;  // Ems.

bool has_bracketed_number(const Block& block) {
  return block.kind == BlockKind::paragraph &&
         (block.marker.ends_with(')') || block.marker.ends_with("）")) &&
         !is_right_to_left(first_code_point(unmarked_text(block)));
}

}  // namespace

// An item of one line has no shape, and goes with those that start where it does.
std::vector<bool> find_numbered_paragraphs(std::span<const Block> blocks) {
  const auto start_of = [](const Block& block) {
    return std::round(block.lines[0].box.left / block.type.size);
  };
  std::map<float, int> unhung;  // By where they start: those that do not hang, less those that do.
  for (const Block& block : blocks)
    if (has_bracketed_number(block) && block.lines.size() > 1)
      unhung[start_of(block)] +=
          block.lines[1].box.left < block.lines[0].box.left + kHang * block.type.size ? 1 : -1;
  std::vector<bool> found(blocks.size());
  for (std::size_t i = 0; i < blocks.size(); ++i)
    found[i] = has_bracketed_number(blocks[i]) && unhung[start_of(blocks[i])] > 0;
  return found;
}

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
