#include <algorithm>
#include <cmath>

#include "layout/tables/tables.h"

namespace bifolio::layout {
namespace {

constexpr float kSameWidth = 0.1F;  // Of the table's width.

// What the text of each column fills.
std::vector<Box> column_boxes(const Table& table) {
  std::vector<Box> boxes(table.columns);
  for (const Cell& cell : table.cells) {
    if (cell.column_span == 1) boxes[cell.column] = unite(boxes[cell.column], cell.box);
  }
  return boxes;
}

// Facing pages and neighbouring columns shift a table sideways, so positions count from its left.
bool columns_line_up(const Block& earlier, const Block& later) {
  const float slack = kSameWidth * earlier.box.width();
  if (std::abs(earlier.box.width() - later.box.width()) > slack) return false;
  const Transform shift{.e = earlier.box.left - later.box.left};
  return std::ranges::equal(column_boxes(earlier.table), column_boxes(later.table),
                            [&](const Box& a, const Box& b) {
                              return a.empty() || b.empty() || x_overlap(a, shift(b)) > -slack / 4;
                            });
}

// A header that is set again may differ in a cell, such as by "(continued)".
bool repeats_header(const Table& earlier, const Table& later) {
  int cells = 0, repeated = 0;
  for (const Cell& cell : later.cells) {
    if (cell.row >= std::max(later.header_rows, 1)) break;
    const auto same =
        std::ranges::lower_bound(earlier.cells, std::pair(cell.row, cell.column), {},
                                 [](const Cell& other) { return std::pair(other.row, other.column); });
    repeated += same != earlier.cells.end() && same->text.plain == cell.text.plain;
    ++cells;
  }
  return 3 * repeated >= 2 * cells;
}

}  // namespace

bool continues_table(const Block& earlier, const Block& later) {
  if (earlier.table.columns != later.table.columns) return false;
  return repeats_header(earlier.table, later.table) ||
         (later.table.header_rows == 0 && columns_line_up(earlier, later));
}

}  // namespace bifolio::layout
