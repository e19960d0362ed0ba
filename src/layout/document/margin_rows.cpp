#include "layout/document/margin_rows.h"

#include <algorithm>

#include "layout/document/page_numbers.h"

namespace bifolio::layout {
namespace {

constexpr float kMargin = 0.17f;  // Of the page's height. Books and LaTeX leave this much.
constexpr std::size_t kMostRows = 4, kMostParts = 12, kMostLines = 4;

bool may_be_furniture(const Block& block) {
  const bool text = is_prose(block) || is_furniture(block.kind) || block.kind == BlockKind::code ||
                    block.kind == BlockKind::footnote;
  return text &&
         (block.origin != Origin::tags || block.type.aside != Aside::none ||
          !printed_number(block.text.plain).empty()) &&
         block.lines.size() <= kMostLines;
}

// Logos, notes and stamps stand in the margin without ending it.
bool is_beside_the_point(const Block& block) {
  return block.kind == BlockKind::figure || block.kind == BlockKind::comment || block.type.sheet.empty() ||
         (block.type.aside != Aside::none && block.type.aside != Aside::artifact);
}

}  // namespace

float depth_of(const Block& block, Edge edge) {
  const Box &place = block.type.place, &sheet = block.type.sheet;
  return edge == Edge::top ? place.top - sheet.top : sheet.bottom - place.bottom;
}

std::vector<MarginRow> margin_rows(const Page& page, Edge edge, bool scanned) {
  const auto depth = [&](int i) { return depth_of(page.blocks[i], edge); };
  std::vector<int> order;
  for (int i = 0; i < std::ssize(page.blocks); ++i)
    if (is_scanned(page.blocks[i]) == scanned && !is_beside_the_point(page.blocks[i])) order.push_back(i);
  std::ranges::stable_sort(order, {}, depth);

  std::vector<MarginRow> rows;
  for (auto at = order.begin(); at != order.end() && rows.size() < kMostRows;) {
    MarginRow row{edge};
    const float touch = page.blocks[*at].type.size / 3;  // The boxes of two lines may overlap this much.
    do {
      const Block& block = page.blocks[*at];
      row.reach = std::max(row.reach, depth(*at) + block.type.place.height());
      if (!may_be_furniture(block) || row.blocks.size() == kMostParts ||
          row.reach > kMargin * block.type.sheet.height())
        return rows;
      row.blocks.push_back(*at++);
    } while (at != order.end() && depth(*at) < row.reach - touch);
    if (at != order.end()) row.clearance = depth(*at) - row.reach;
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace bifolio::layout
