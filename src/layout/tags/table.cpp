// Cells are placed as in HTML, each in the next free column. Producers often leave out spans and empty cells,
// so a row that then comes out short is placed by where its cells lie under those of the complete rows.
#include "layout/tags/table.h"

#include <algorithm>
#include <ranges>

#include "layout/tags/walk.h"

namespace bifolio::layout::tags {
namespace {

constexpr int kMostColumns = 2000;

struct Row {
  std::vector<const Element*> cells;
  bool in_head = false;
};

void collect_rows(const Element& element, bool in_head, std::vector<Row>& rows) {
  for (const Element* child : element.children) {
    if (child->role == Role::row) {
      rows.push_back({child->children, in_head});
    } else if (child->role != Role::caption) {
      collect_rows(*child, in_head || child->role == Role::table_head, rows);
    }
  }
}

void append_line(Text& text, const Text& line) {
  if (!text.empty() && !line.empty()) text.plain += '\n';
  text.append(line);
}

Cell read_cell(const PageContent& page, const Element& element, std::vector<int>& runs) {
  Cell cell{.row_span = element.tag->row_span, .column_span = element.tag->column_span};
  for (Claim& claim : blocks_inside(page, element)) {
    append_line(cell.text, claim.block.text);
    for (const Cell& inner : claim.block.table.cells) append_line(cell.text, inner.text);
    if (cell.text.empty() && !claim.block.description.empty()) cell.text.append(claim.block.description);
    cell.box = unite(cell.box, claim.block.box);
    runs.append_range(claim.runs);
  }
  return cell;
}

using Cells = std::vector<std::vector<Cell>>;

// Returns the number of positions that each row fills.
std::vector<int> place_in_order(Cells& rows) {
  std::vector<int> taken_until;  // For each column, the first row that is free.
  std::vector<int> widths;
  for (int row = 0; row < std::ssize(rows); ++row) {
    int column = 0;
    for (Cell& cell : rows[row]) {
      while (column < std::ssize(taken_until) && taken_until[column] > row) ++column;
      cell.row = row;
      cell.column = column;
      cell.row_span = std::clamp<int>(cell.row_span, 1, rows.size() - row);
      cell.column_span = std::max(1, std::min(cell.column_span, kMostColumns - column));
      for (int next = column + 1; next < std::min<int>(column + cell.column_span, taken_until.size()); ++next)
        if (taken_until[next] > row) cell.column_span = next - column;  // A cell from above is in the way.
      column += cell.column_span;
      taken_until.resize(std::max<std::size_t>(taken_until.size(), column));
      std::fill_n(taken_until.begin() + cell.column, cell.column_span, row + cell.row_span);
    }
    widths.push_back(std::ranges::count_if(taken_until, [&](int free) { return free > row; }));
  }
  return widths;
}

void place_by_position(std::vector<Cell>& row, std::span<const Box> columns) {
  std::erase_if(row, [](const Cell& cell) { return cell.box.empty() && cell.text.empty(); });
  int next = 0;
  for (const auto& [index, cell] : std::views::enumerate(row)) {
    const int last_free = columns.size() - (row.size() - index);  // Leaves room for the cells after it.
    const auto overlap = [&](int column) {
      return columns[column].empty() ? -INFINITY : x_overlap(columns[column], cell.box);
    };
    int first = std::ranges::max(std::views::iota(next, last_free + 1), {}, overlap), last = first;
    while (first > next && overlap(first - 1) > 0) --first;
    while (last < last_free && overlap(last + 1) > 0) ++last;
    cell.column = first;
    cell.column_span = last - first + 1;
    next = last + 1;
  }
}

Table table_of(Cells rows) {
  const std::vector<int> widths = place_in_order(rows);
  Table table{.rows = static_cast<int>(rows.size())};
  bool has_row_spans = false;
  for (const Cell& cell : std::views::join(rows)) {
    table.columns = std::max(table.columns, cell.column + cell.column_span);
    has_row_spans |= cell.row_span > 1;
  }
  std::vector<Box> columns(table.columns);
  for (const Cell& cell : std::views::join(rows))
    if (widths[cell.row] == table.columns && cell.column_span == 1)
      columns[cell.column] = unite(columns[cell.column], cell.box);
  for (auto&& [row, width] : std::views::zip(rows, widths)) {
    if (width < table.columns && !has_row_spans) place_by_position(row, columns);
    table.cells.append_range(row | std::views::as_rvalue);
  }
  return table;
}

bool is_header(const Row& row, std::span<const Cell> cells) {
  bool has_header = false;
  for (const auto& [element, cell] : std::views::zip(row.cells, cells)) {
    if (element->role != Role::header_cell && !cell.text.empty()) return row.in_head;
    has_header |= element->role == Role::header_cell;
  }
  return has_header || row.in_head;
}

bool only_arranges(const Element& table, std::span<const Row> rows) {
  const auto widest =
      std::ranges::max(rows | std::views::transform([](const Row& row) { return row.cells.size(); }));
  const bool is_frame = widest <= 1 && rows.size() == 1;
  const bool has_heading = holds(table, Role::heading) || holds(table, Role::title);
  return is_frame || (has_heading && (widest <= 1 || !holds(table, Role::header_cell)));
}

}  // namespace

std::vector<Claim> read_table(const PageContent& page, const Element& table) {
  std::vector<Row> rows;
  collect_rows(table, false, rows);
  if (rows.empty() || only_arranges(table, rows)) return blocks_inside(page, table);

  Claim claim{{.kind = BlockKind::table, .origin = Origin::tags, .description = table.tag->alternative_text}};
  Cells cells;
  int header_rows = 0;
  for (const Row& row : rows) {
    cells.emplace_back();
    for (const Element* cell : row.cells) cells.back().push_back(read_cell(page, *cell, claim.runs));
    if (header_rows + 1 == std::ssize(cells) && is_header(row, cells.back())) ++header_rows;
  }
  claim.block.table = table_of(std::move(cells));
  claim.block.table.header_rows = header_rows < std::ssize(rows) ? header_rows : std::min(header_rows, 1);
  for (const Cell& cell : claim.block.table.cells) claim.block.box = unite(claim.block.box, cell.box);

  std::vector<Claim> claims;
  for (const Element* child : table.children) {
    if (child->role != Role::caption) continue;
    for (Claim& caption : blocks_inside(page, *child)) {
      caption.block.kind = BlockKind::caption;
      claims.push_back(std::move(caption));
    }
  }
  const auto is_above = [&](const Claim& caption) { return caption.block.box.top < claim.block.box.top; };
  if (!claim.runs.empty()) claims.insert(std::ranges::find_if_not(claims, is_above), std::move(claim));
  return claims;
}

}  // namespace bifolio::layout::tags
