#include "layout/tables/header.h"

#include <algorithm>

#include "layout/tables/wrapping.h"

namespace bifolio::layout::tables {
namespace {

constexpr std::size_t kMostHeadingLines = 14;  // Narrow columns take a word a line.
constexpr int kMostLabelLines = 4;             // In the heading of the first column.
constexpr float kBolder = 0.5F;                // In the share of bold cells.
constexpr float kNumeric = 0.25F;              // The share of numbers that makes a body one of numbers.
constexpr float kLonger = 3;

// Whether a rule ends the header, rather than parting a group's heading from those of its columns.
bool closes_header(const TableCandidate& candidate, const Border& rule, const TableLine& above) {
  const auto is_ruled = [&](const Column& column) { return rule.is_drawn_at(column.center()); };
  if (!std::ranges::all_of(std::span(candidate.columns).subspan(1), is_ruled)) return false;
  return is_ruled(candidate.columns.front()) || is_labelled(above) ||
         above.phrases.size() + 1 >= candidate.columns.size();
}

// The lines above the first rule that crosses the table, unless they are rows of their own.
std::size_t lines_above_rule(const TableCandidate& candidate, std::span<const Row> bands) {
  std::size_t count = 0;
  for (const Row& band : bands) {
    // A title across the top of the table has the headings under it.
    const bool titled =
        count == 1 && !candidate.lines[0].is_divided() && !band.lines.empty() && !holds_data(band.lines[0]) &&
        band.lines[0].phrases.size() + 1 >= candidate.columns.size() && candidate.columns.size() > 2;
    if (count > 0 && !titled && closes_header(candidate, band.above, candidate.lines[count - 1])) break;
    count += band.lines.size();
  }
  if (count == candidate.lines.size() || count > kMostHeadingLines) return 0;
  const auto above = std::span(candidate.lines).first(count);
  const auto data = std::ranges::count_if(
      above, [](const TableLine& line) { return holds_data(line) || holds_prices(line); });
  return data > 1 || std::ranges::count_if(above, is_labelled) > kMostLabelLines ? 0 : count;
}

// The lines down to the end of the row that heads the first column, or to the first data.
std::size_t lines_above_data(const PageContent& page, const TableCandidate& candidate) {
  const auto lines = std::span(candidate.lines).first(std::min(candidate.lines.size(), kMostHeadingLines));
  const std::vector<Start> starts = row_starts(page, candidate, lines);
  bool labelled = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!is_labelled(lines[i])) continue;
    const bool group_label = i > 0 && !labelled && !lines[i].is_divided();
    if (holds_data(lines[i]) || group_label || (labelled && starts[i] != Start::no)) return i;
    labelled = true;
  }
  return 0;
}

// Means over some cells.
struct Look {
  float cells = 0, bold = 0, numbers = 0, length = 0;
};

// Of the cells that begin in these rows. The first column is left out: labels are often bold all the way
// down.
Look look_of(const TableCandidate& candidate, int first_row, int end_row) {
  Look sum;
  for (const CandidateCell& cell : candidate.cells) {
    if (cell.first_column == 0 || cell.first_row < first_row || cell.first_row >= end_row) continue;
    ++sum.cells;
    sum.bold += cell.phrases.front().bold;
    sum.numbers += cell.is_number() && !is_year(cell.first_word());
    for (const Phrase& phrase : cell.phrases) sum.length += phrase.box.width();
  }
  return sum.cells == 0
             ? sum
             : Look{sum.cells, sum.bold / sum.cells, sum.numbers / sum.cells, sum.length / sum.cells};
}

// Stripes alternate, so the header's shade has to differ from that of two rows.
bool is_shaded_apart(const TablePage& page, const TableCandidate& candidate, std::span<const Row> body) {
  const std::vector<Fill> fills = page.fills_in(candidate.area.box);
  const auto shade = [&](const Row& row) {
    const Point point{candidate.columns.back().center(), row.above.at + candidate.em / 2};
    const auto fill = std::ranges::find_if(fills, [&](const Fill& f) { return f.box.contains(point); });
    return fill == fills.end() ? kPaper : fill->color;
  };
  return !std::ranges::contains(body.first(std::min<std::size_t>(2, body.size())),
                                shade(candidate.rows.front()), shade);
}

bool is_ruled_apart(std::span<const Row> body) {
  const auto is_ruled = [](const Row& row) { return row.above.is_ruled(); };
  return is_ruled(body.front()) && 2 * std::ranges::count_if(body, is_ruled) <= std::ssize(body);
}

}  // namespace

std::size_t count_heading_lines(const PageContent& page, const TableCandidate& candidate,
                                std::span<const Row> bands) {
  const std::size_t ruled = lines_above_rule(candidate, bands);
  const bool rules_decide = candidate.area.evidence == Evidence::grid && bands.size() > 1;
  return ruled > 0 || rules_decide ? ruled : lines_above_data(page, candidate);
}

int count_header_rows(const TablePage& page, const TableCandidate& candidate) {
  int rows = candidate.heading_rows;
  for (const CandidateCell& cell : candidate.cells) {
    if (cell.first_row < rows) rows = std::max(rows, cell.last_row + 1);
  }
  const Look head = look_of(candidate, 0, rows), body = look_of(candidate, rows, candidate.rows.size());
  if (rows == 0 || body.cells == 0) return 0;
  const bool empty_corner = head.cells == 0 || candidate.cells.front().first_column > 0;
  const auto last_lines = candidate.rows[rows - 1].lines;
  const bool numbered = !last_lines.empty() && numbers_columns(last_lines.back());
  const bool names_values =
      (head.numbers == 0 || numbered) && (body.numbers > kNumeric || body.length > kLonger * head.length);
  const auto rest = std::span(candidate.rows).subspan(rows);
  const bool stands_out =
      head.bold > body.bold + kBolder || is_ruled_apart(rest) || is_shaded_apart(page, candidate, rest);
  return empty_corner || names_values || stands_out ? rows : 0;
}

}  // namespace bifolio::layout::tables
