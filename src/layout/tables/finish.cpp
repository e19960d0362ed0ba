#include "layout/tables/finish.h"

#include <algorithm>
#include <numeric>

#include "layout/compose.h"
#include "model/unicode.h"

namespace bifolio::layout::tables {
namespace {

// A row or column in which no cell begins adds nothing. For each border, how many of the others precede it.
std::vector<int> renumbering(const Draft& draft, std::size_t count, int DraftCell::* first) {
  std::vector<int> before(count + 1);
  for (const DraftCell& cell : draft.cells) before[cell.*first + 1] = 1;
  std::partial_sum(before.begin(), before.end(), before.begin());
  return before;
}

Text without_leader(const Text& text) {
  constexpr std::string_view kLeader = "....";
  if (!text.plain.ends_with(kLeader)) return text;
  return text.slice(0, text.plain.find_last_not_of(". ") + 1);
}

// What tells headings from the rows under them.
struct Look {
  float bold = 0, numbers = 0, width = 0, cells = 0;
};

// The top rows are a header when they look different from the rest: bold, or words over numbers, or
// short over long, or shaded, or alone in being ruled off.
bool has_header(const Sheet& sheet, const Draft& draft, int rows) {
  Look head, body;
  for (const DraftCell& cell : draft.cells) {
    if (cell.first_column == 0) continue;  // Labels are often bold all the way down.
    Look& look = cell.first_row < rows ? head : body;
    look.bold += cell.phrases.front().bold;
    look.numbers += cell.is_number() && !is_year(sheet.page.runs[cell.phrases.front().runs.front()].text);
    for (const Phrase& phrase : cell.phrases) look.width += phrase.box.width();
    ++look.cells;
  }
  if (body.cells == 0) return false;
  if (head.cells == 0 || draft.cells.front().first_column > 0) return true;
  const std::vector<Fill> fills = sheet.fills_in(draft.area.box);
  const auto shade_at = [&](const Row& row) {
    const Point point{draft.columns.back().center(), row.above.at + draft.em / 2};
    const auto fill = std::ranges::find_if(fills, [&](const Fill& f) { return f.box.contains(point); });
    return fill == fills.end() ? kPaper : fill->color;
  };
  const auto rest = std::span(draft.rows).subspan(rows);
  const auto is_ruled = [](const Row& row) { return row.above.is_ruled(); };
  const auto head_shade = shade_at(draft.rows.front());
  return head.bold / head.cells > body.bold / body.cells + 0.5F ||
         (head.numbers == 0 && body.numbers > body.cells / 4) ||
         (head.numbers == 0 && 3 * head.width / head.cells < body.width / body.cells) ||
         (is_ruled(rest.front()) && 2 * std::ranges::count_if(rest, is_ruled) <= std::ssize(rest)) ||
         (head_shade != shade_at(rest.front()) &&
          head_shade != shade_at(rest[std::min<std::size_t>(1, rest.size() - 1)]));
}

// The heading rows, and those that their cells reach down into.
int header_depth(const Draft& draft) {
  int rows = draft.heading_rows;
  for (const DraftCell& cell : draft.cells) {
    if (cell.first_row < rows) rows = std::max(rows, cell.last_row + 1);
  }
  return rows;
}

bool reads_right_to_left(const Table& table) {
  int balance = 0;
  for (const Cell& cell : table.cells) {
    const char32_t c = first_code_point(cell.text.plain);
    if (is_letter(c)) balance += is_right_to_left(c) ? 1 : -1;
  }
  return balance > 0;
}

void mirror(Table& table) {
  for (Cell& cell : table.cells) cell.column = table.columns - cell.column - cell.column_span;
  std::ranges::sort(table.cells, {}, [](const Cell& cell) { return std::pair(cell.row, cell.column); });
}

}  // namespace

Claim finish(const Sheet& sheet, const Draft& draft) {
  const std::vector<int> row = renumbering(draft, draft.rows.size(), &DraftCell::first_row);
  const std::vector<int> column = renumbering(draft, draft.columns.size(), &DraftCell::first_column);
  Claim claim{.block = {.kind = BlockKind::table, .box = draft.area.box, .confidence = 0},
              .runs = sheet.fillers_in(draft.area.box)};
  Block& block = claim.block;
  block.type.size = draft.em;
  Table& table = block.table;
  table.rows = row.back();
  table.columns = column.back();
  for (const DraftCell& cell : draft.cells) {
    const std::size_t first = claim.runs.size();
    for (const Phrase& phrase : cell.phrases) claim.runs.append_range(phrase.runs);
    const Block read = compose(sheet.page, std::span(claim.runs).subspan(first));
    table.cells.push_back({.row = row[cell.first_row],
                           .column = column[cell.first_column],
                           .row_span = row[cell.last_row + 1] - row[cell.first_row],
                           .column_span = column[cell.last_column + 1] - column[cell.first_column],
                           .text = without_leader(read.text),
                           .box = read.box,
                           .confidence = read.confidence});
    block.box = unite(block.box, read.box);
    block.origin = read.origin;
    block.confidence += read.confidence;
  }
  block.confidence /= table.cells.size();
  if (const int depth = header_depth(draft); depth > 0 && has_header(sheet, draft, depth)) {
    table.header_rows = row[depth];
  }
  if (reads_right_to_left(table)) mirror(table);
  return claim;
}

}  // namespace bifolio::layout::tables
