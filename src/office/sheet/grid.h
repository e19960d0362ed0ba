#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/text.h"

namespace bifolio::office {

// A cell with something in it. A sheet may have millions, so its text lies in the grid's one string.
struct GridCell {
  int row = 0, column = 0;  // From 1.
  int row_span = 1, column_span = 1;
  std::uint32_t offset = 0;
  std::uint32_t length : 31 = 0;
  std::uint32_t bold : 1 = 0;
  double value = 0;  // The number that is stored.

  int last_row() const { return row + row_span - 1; }
  int last_column() const { return column + column_span - 1; }
  std::pair<int, int> place() const { return {row, column}; }
};

// Fails with `too_large` above the limit.
void check_cell_count(std::size_t cells);

// The values of a worksheet or a CSV file, as they are displayed.
class Grid {
 public:
  std::vector<GridCell> cells;                       // By row, then column.
  std::vector<int> hidden_rows, hidden_columns;      // In order.
  std::map<std::pair<int, int>, std::string> links;  // By place.

  // Blank text adds nothing.
  void add(int row, int column, const Text& text, bool bold = false, double value = 0);
  std::string_view plain(const GridCell& cell) const { return {texts_.data() + cell.offset, cell.length}; }
  Text text(const GridCell& cell) const;
  GridCell* find(int row, int column);

 private:
  std::string texts_;
  std::map<std::uint32_t, std::vector<StyledSpan>> spans_;  // Of the few cells that have any, by offset.
};

}  // namespace bifolio::office
