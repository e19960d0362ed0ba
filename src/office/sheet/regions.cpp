// A sheet has no tables, only cells. People set tables apart with empty rows and columns, but they also use
// those as spacing inside one table. So an empty row ends a table only if a header or a wider gap follows,
// and an empty column only if each side could stand alone. Cells that are alone in their rows above a table
// are its title and notes.
#include "office/sheet/regions.h"

#include <algorithm>
#include <limits>
#include <map>
#include <span>

#include "model/unicode.h"

namespace bifolio::office {
namespace {

using Cells = std::span<GridCell>;  // By row, then column.

constexpr int kSpacerRows = 1;
constexpr int kSpacerColumns = 16;       // A form may set its values this far from their labels.
constexpr int kDeepestSplit = 4;         // Tables beside tables above tables, and so on.
constexpr std::size_t kTitleLines = 3;   // A lone column of more cells is a list of values...
constexpr std::size_t kValueBytes = 40;  // ...unless they are longer than this on average.
constexpr std::size_t kHeadingBytes = 120;

struct Extent {
  int top = std::numeric_limits<int>::max(), left = std::numeric_limits<int>::max();
  int bottom = 0, right = 0;

  int width() const { return right - left + 1; }
  void include(const Extent& other) {
    *this = {std::min(top, other.top), std::min(left, other.left), std::max(bottom, other.bottom),
             std::max(right, other.right)};
  }
  void include(const GridCell& cell) {
    include(Extent{cell.row, cell.column, cell.last_row(), cell.last_column()});
  }
};

Extent extent_of(Cells cells) {
  Extent extent;
  for (const GridCell& cell : cells) extent.include(cell);
  return extent;
}

Cells first_row(Cells cells) {
  return {cells.begin(),
          std::ranges::find_if(cells, [&](const GridCell& c) { return c.row != cells[0].row; })};
}

Cells after_lone_rows(Cells cells) {
  while (first_row(cells).size() == 1) cells = cells.subspan(1);
  return cells;
}

// How many rows or columns show between two.
int gap(int first, int second, const std::vector<int>& hidden) {
  if (second <= first + 1) return 0;
  return second - first - 1 -
         (std::ranges::lower_bound(hidden, second) - std::ranges::upper_bound(hidden, first));
}

bool is_bold(Cells row) {
  return std::ranges::all_of(row, [](const GridCell& cell) { return cell.bold; });
}

class Regions {
 public:
  Regions(const Grid& grid, GridKind kind, Draft& draft) : grid_(grid), kind_(kind), draft_(draft) {}

  void add(Cells cells) {
    // In a single column of records, an empty line is a missing value.
    if (kind_ == GridKind::records && !cells.empty() && extent_of(cells).width() == 1)
      return add_table(cells);
    add_stacked(cells, 0);
  }

 private:
  void add_stacked(Cells cells, int depth) {
    while (!cells.empty()) {
      Cells region = first_band(cells);
      Extent extent = extent_of(region);
      const bool tabular = kind_ == GridKind::records || !after_lone_rows(region).empty();
      for (Cells above = region; tabular && region.size() < cells.size();) {
        const Cells below = first_band(cells.subspan(region.size()));
        if (!carries_on(extent, above, below)) break;
        region = cells.first(region.size() + below.size());
        extent.include(extent_of(below));
        above = below;
      }
      cells = cells.subspan(region.size());
      add_region(region, !cells.empty(), depth);
    }
  }

  // A quantity, as opposed to a label. Years head columns, so they count as labels.
  bool is_numeric(const GridCell& cell) const {
    const std::string_view text = grid_.plain(cell);
    if (text.size() == 4 && text >= "1900" && text < "2100" && std::ranges::all_of(text, is_digit))
      return false;
    return std::ranges::any_of(text, is_digit) && std::ranges::none_of(to_utf32(text), is_letter);
  }

  bool has_numeric(Cells cells) const {
    return std::ranges::any_of(cells, [&](const GridCell& cell) { return is_numeric(cell); });
  }

  // Up to the first empty row, or to a table that touches this one only at its corner.
  Cells first_band(Cells cells) const {
    Extent band;
    std::size_t count = 0;
    for (; count < cells.size(); ++count) {
      const GridCell& cell = cells[count];
      const bool starts_row = count > 0 && cell.row > band.bottom;
      if (starts_row && gap(band.bottom, cell.row, grid_.hidden_rows) > 0) break;
      if (starts_row && cell.column > band.right && count > cell.row - band.top) break;
      band.include(cell);
    }
    return cells.first(count);
  }

  bool carries_on(const Extent& table, Cells above, Cells below) const {
    const Extent next = extent_of(below);
    if (gap(table.bottom, next.top, grid_.hidden_rows) > kSpacerRows) return false;
    if (next.left < table.left || next.right > table.right) return false;
    const Cells body = after_lone_rows(below);
    if (body.empty()) return table.width() == 1;
    const Cells row = first_row(body);
    const bool has_more = row.size() < body.size();
    const bool is_header =
        has_more && (is_bold(row) || (!has_numeric(row) && (has_numeric(body) || has_numeric(above))));
    return !is_header;
  }

  void add_region(Cells cells, bool more_follow, int depth) {
    const Extent extent = extent_of(cells);
    const auto at_left = [&](const GridCell& cell) { return cell.column == extent.left; };
    if (std::ranges::all_of(cells, at_left)) return add_column(cells, more_follow);
    for (bool first = true; first_row(cells).size() == 1 && at_left(cells[0]) && cells[0].row_span == 1;
         first = false) {
      add_line(cells[0], first);
      cells = cells.subspan(1);
    }
    if (kind_ == GridKind::worksheet && depth < kDeepestSplit) {
      if (const std::vector<Cells> sides = split_side_by_side(cells); sides.size() > 1) {
        for (const Cells side : sides) add_stacked(side, depth + 1);
        return;
      }
    }
    std::size_t end = cells.size();
    while (end > 1 && cells[end - 1].column_span == extent.width()) --end;
    if (end == 1) end = 0;
    if (end > 0) add_table(cells.first(end));
    for (GridCell& note : cells.subspan(end)) add_line(note, false);
  }

  void add_column(Cells cells, bool more_follow) {
    std::size_t bytes = 0;
    for (const GridCell& cell : cells) bytes += cell.length;
    if (cells.size() > kTitleLines && bytes < cells.size() * kValueBytes) return add_table(cells);
    for (GridCell& cell : cells) add_line(cell, more_follow && &cell == cells.data());
  }

  std::vector<Cells> split_side_by_side(Cells cells) const {
    struct ColumnRun {
      Extent extent;
      int label_lead = 0;  // How many more labels than numbers its first column has.
    };
    std::map<int, Extent> columns;
    for (const GridCell& cell : cells) columns[cell.column].include(cell);
    std::map<int, ColumnRun> runs;  // Runs of columns with no empty one between, by their first.
    for (ColumnRun* last = nullptr; const auto& [column, extent] : columns) {
      if (!last || gap(last->extent.right, column, grid_.hidden_columns) > 0) last = &runs[column];
      last->extent.include(extent);
    }
    if (runs.size() == 1) return {cells};
    for (const GridCell& cell : cells)
      if (const auto run = runs.find(cell.column); run != runs.end())
        run->second.label_lead += is_numeric(cell) ? -1 : 1;

    std::vector<int> starts;
    for (Extent left; const auto& [column, run] : runs) {
      const Extent& right = run.extent;
      const int uneven_ends = (right.top != left.top) + (right.bottom != left.bottom);
      const bool stands_alone = right.width() > 1 ? run.label_lead > 0 || uneven_ends > 0 : uneven_ends > 1;
      if (starts.empty() || gap(left.right, column, grid_.hidden_columns) > kSpacerColumns ||
          (left.width() > 1 && stands_alone)) {
        starts.push_back(column);
        left = {};
      }
      left.include(right);
    }
    const auto side_of = [&](const GridCell& cell) { return std::ranges::upper_bound(starts, cell.column); };
    std::ranges::stable_sort(cells, {}, side_of);
    std::vector<Cells> sides;
    for (; !cells.empty(); cells = cells.subspan(sides.back().size()))
      sides.emplace_back(cells.begin(), std::ranges::upper_bound(cells, side_of(cells[0]), {}, side_of));
    return sides;
  }

  void add_line(GridCell& cell, bool may_be_title) {
    const bool title = may_be_title && (cell.bold || cell.column_span > 1) && cell.length < kHeadingBytes &&
                       !grid_.plain(cell).contains('\n');
    Piece piece = draft_.piece(title ? BlockKind::heading : BlockKind::paragraph, grid_.text(cell));
    piece.block.level = title ? 2 : 0;  // Below the sheet's name.
    piece.block.table = {.sheet_row = cell.row, .sheet_column = cell.column};
    piece.block.value = cell.value;
    draft_.add(std::move(piece));
  }

  // Data starts at once when the first row begins with a number, or has numbers just where the second does.
  bool lacks_header(Cells cells, int left) const {
    const Cells first = first_row(cells);
    const auto shape = [&](const GridCell& cell) { return std::pair(cell.column, is_numeric(cell)); };
    return !is_bold(first) && has_numeric(first) &&
           ((first[0].column == left && is_numeric(first[0])) ||
            std::ranges::equal(first, first_row(cells.subspan(first.size())), {}, shape, shape));
  }

  void add_table(Cells cells) {
    const Extent extent = extent_of(cells);
    Piece piece = draft_.piece(BlockKind::table);
    Table& table = piece.block.table;
    table = {.rows = extent.bottom - extent.top + 1,
             .columns = extent.width(),
             .sheet_row = extent.top,
             .sheet_column = extent.left};
    check_table_size(table.rows, table.columns);
    table.cells.reserve(cells.size());
    for (const GridCell& cell : cells)
      table.cells.push_back({.row = cell.row - extent.top,
                             .column = cell.column - extent.left,
                             .row_span = cell.row_span,
                             .column_span = cell.column_span,
                             .text = grid_.text(cell),
                             .value = cell.value});
    table.header_rows = lacks_header(cells, extent.left) ? 0 : std::max(count_header_rows(table), 1);
    draft_.add(std::move(piece));
  }

  const Grid& grid_;
  GridKind kind_;
  Draft& draft_;
};

}  // namespace

void add_regions(Grid& grid, GridKind kind, Draft& draft) { Regions(grid, kind, draft).add(grid.cells); }

}  // namespace bifolio::office
