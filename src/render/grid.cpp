#include "render/grid.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/cell_names.h"
#include "render/unstyled.h"

namespace bifolio::render {
namespace {

void add_rows(Grid& grid, const Table& table, const Part& part) {
  grid.columns = std::max(grid.columns, table.columns);
  auto cell = table.cells.begin();
  int reached = 0;  // By the cells so far.
  for (int row = 0; row < table.rows; ++row) {
    while (cell != table.cells.end() && (cell->row < row || cell->column < 0)) ++cell;
    const auto first = cell;
    for (; cell != table.cells.end() && cell->row == row; ++cell) {
      grid.has_spans |= cell->row_span > 1 || cell->column_span > 1;
      grid.columns = std::max(grid.columns, cell->column + 1);
      reached = std::max(reached, row + cell->row_span);
    }
    // A sheet may have thousands of hidden or blank rows between two others.
    if (row >= reached && table.sheet_row > 0) continue;
    if (row < table.header_rows && std::ssize(grid.rows) == grid.header_rows) ++grid.header_rows;

    grid.rows.push_back({part, row, row < table.header_rows, {first, cell}});
  }
}

bool is_same_row(const Row& a, const Row& b) {
  return std::ranges::equal(a.cells, b.cells, [](const Cell& x, const Cell& y) {
    return x.column == y.column && x.row_span == y.row_span && x.column_span == y.column_span &&
           flattened(x.text) == flattened(y.text);
  });
}

// Drops the first `count` rows from `start` on, if the table began with the very same.
void drop_repeated_header(Grid& grid, std::size_t start, std::size_t count) {
  if (count > start || start + count > grid.rows.size()) return;
  const auto repeat = std::span(grid.rows).subspan(start, count);
  if (!std::ranges::equal(repeat, std::span(grid.rows).first(count), is_same_row)) return;
  for (const Row& row : repeat)
    if (std::ranges::any_of(row.cells, [&](const Cell& cell) { return cell.row + cell.row_span > count; }))
      return;
  grid.rows.erase(grid.rows.begin() + start, grid.rows.begin() + start + count);
}

}  // namespace

Grid grid_of(const Table& table) {
  Grid grid;
  add_rows(grid, table, {});
  return grid;
}

Grid grid_of(const Passage& passage) {
  Grid grid;
  for (const Part& part : passage.parts) {
    const std::size_t start = grid.rows.size();
    const int header_rows = grid.header_rows;
    add_rows(grid, part.block->table, part);
    if (start == 0) continue;
    grid.header_rows = header_rows;
    drop_repeated_header(grid, start, header_rows > 0 ? header_rows : part.block->table.header_rows);
  }
  return grid;
}

Table unmerged(const Table& table) {
  Table result{table.rows, table.columns, table.header_rows, {}, table.sheet_row, table.sheet_column};
  for (const Cell& cell : table.cells)
    for (int row = cell.row; row < std::min(cell.row + cell.row_span, table.rows); ++row)
      for (int column = cell.column; column < std::min(cell.column + cell.column_span, table.columns);
           ++column)
        result.cells.push_back({row, column, 1, 1, cell.text, cell.box, cell.confidence, cell.value});
  const auto place = [](const Cell& cell) { return std::pair(cell.row, cell.column); };
  std::ranges::stable_sort(result.cells, {}, place);
  result.cells.erase(std::ranges::unique(result.cells, {}, place).begin(), result.cells.end());
  return result;
}

Text row_text(const Row& row, std::string_view separator) {
  Text text;
  for (const Cell& cell : row.cells) {
    if (cell.text.empty()) continue;
    if (!text.empty()) text.append(separator);
    text.append(cell.text);
  }
  return flattened(text);
}

std::string sheet_range(const Part& part, int first_row, int last_row) {
  const Table& table = part.block->table;
  if (table.sheet_row <= 0 || table.sheet_column <= 0) return {};
  if (table.columns == 0)
    return fmt::format("{}!{}", part.page->label, cell_name(table.sheet_row, table.sheet_column));
  return fmt::format("{}!{}:{}", part.page->label, cell_name(table.sheet_row + first_row, table.sheet_column),
                     cell_name(table.sheet_row + last_row, table.sheet_column + table.columns - 1));
}

}  // namespace bifolio::render
