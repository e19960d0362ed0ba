#include "layout/document/margin_rows.h"

#include <algorithm>

#include "layout/document/page_numbers.h"
#include "layout/markers.h"

namespace bifolio::layout {
namespace {

constexpr float kMargin = 0.17f;        // Of the page's height. Books and LaTeX leave this much.
constexpr float kLargestNumber = 1.8f;  // Against the body. A larger number is a chapter's.
constexpr std::size_t kMostRows = 4, kMostParts = 12, kMostLines = 4;

bool may_be_furniture(const Block& block) {
  const bool text = is_prose(block) || block.kind == BlockKind::code || block.kind == BlockKind::footnote;
  return (text || is_furniture(block.kind)) && block.origin != Origin::tags &&
         block.lines.size() <= kMostLines;
}

// Logos, notes and stamps down the side stand in the margin without ending it.
bool is_beside_the_point(const Block& block, const Box& frame) {
  return block.kind == BlockKind::figure || block.kind == BlockKind::comment ||
         (is_furniture(block.kind) && block.box.height() > kMargin * frame.height());
}

bool is_number(const Block& block) { return !printed_number(marked_text(block)).empty(); }

}  // namespace

float depth_of(const Box& box, const Box& frame, Edge edge) {
  return edge == Edge::top ? box.top - frame.top : frame.bottom - box.bottom;
}

std::vector<MarginRow> margin_rows(const Page& page, const Box& frame, Edge edge, bool scanned) {
  const auto depth = [&](int i) { return depth_of(page.blocks[i].box, frame, edge); };
  std::vector<int> order;
  for (int i = 0; i < std::ssize(page.blocks); ++i)
    if (is_scanned(page.blocks[i]) == scanned && !is_beside_the_point(page.blocks[i], frame))
      order.push_back(i);
  std::ranges::stable_sort(order, {}, depth);

  std::vector<MarginRow> rows;
  for (auto at = order.begin(); at != order.end() && rows.size() < kMostRows;) {
    MarginRow row;
    const float touch = page.blocks[*at].type.size / 3;  // The boxes of two lines may overlap this much.
    do {
      const Block& block = page.blocks[*at];
      row.reach = std::max(row.reach, depth(*at) + block.box.height());
      if (!may_be_furniture(block) || row.blocks.size() == kMostParts || row.reach > kMargin * frame.height())
        return rows;
      row.blocks.push_back(*at++);
    } while (at != order.end() && depth(*at) < row.reach - touch);
    if (at != order.end()) row.clearance = depth(*at) - row.reach;
    rows.push_back(std::move(row));
  }
  return rows;
}

bool holds_page_number(const Page& page, const MarginRow& row, float em) {
  return std::ranges::any_of(row.blocks, [&](int i) {
    const Block& block = page.blocks[i];
    return is_number(block) && row.clearance > block.type.size / 3 &&
           (em == 0 || block.type.size < kLargestNumber * em);
  });
}

void make_furniture(Block& block, Edge edge) {
  if (block.kind == BlockKind::footnote && !block.marker.empty()) return;
  restore_marker(block);
  block.level = 0;
  block.kind = is_number(block)    ? BlockKind::page_number
               : edge == Edge::top ? BlockKind::header
                                   : BlockKind::footer;
}

}  // namespace bifolio::layout
