// A table as rows to be written or searched: the parts of a continued table in one, and no cell copied.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "render/passage.h"

namespace bifolio::render {

struct Row {
  Part part;      // Null in the grid of a bare table.
  int index = 0;  // In that part's own table.
  bool header = false;
  std::span<const Cell> cells;  // Those that start in this row, all within the grid's columns.
};

struct Grid {
  int columns = 0;
  int header_rows = 0;  // At the top. A later part's header stays among the rows unless it is the same.
  bool has_spans = false;
  std::vector<Row> rows;
};

Grid grid_of(const Table& table);
Grid grid_of(const Passage& passage);

inline bool turns_page(const Grid& grid, std::size_t row) {
  return row > 0 && grid.rows[row].part.page != grid.rows[row - 1].part.page;
}

// A merged cell's text stands in every position that it covers.
Table unmerged(const Table& table);

// The texts of the filled cells, flattened.
Text row_text(const Row& row, std::string_view separator = " | ");

// An anchor such as "Sheet1!A1:G12" for some rows of a spreadsheet's table, or for a block that is
// one cell. Empty outside spreadsheets.
std::string sheet_range(const Part& part, int first_row, int last_row);

}  // namespace bifolio::render
