#include "layout/tables/finish.h"

#include <algorithm>
#include <numeric>

#include "layout/compose.h"
#include "layout/tables/header.h"
#include "model/unicode.h"

namespace bifolio::layout::tables {
namespace {

// A row in which no cell begins adds nothing. For each border, how many of the others precede it.
std::vector<int> row_numbers(const TableCandidate& candidate) {
  std::vector<int> kept(candidate.rows.size() + 1);
  for (const CandidateCell& cell : candidate.cells) kept[cell.first_row + 1] = 1;
  std::partial_sum(kept.begin(), kept.end(), kept.begin());
  return kept;
}

// Likewise, but an empty column of a grid stays: on the next page it may have values.
std::vector<int> column_numbers(const TableCandidate& candidate) {
  std::vector<int> kept(candidate.columns.size() + 1, candidate.area.evidence == Evidence::grid);
  kept.front() = 0;
  for (const CandidateCell& cell : candidate.cells)
    std::fill(&kept[cell.first_column] + 1, &kept[cell.last_column] + 2, 0);
  for (const CandidateCell& cell : candidate.cells) kept[cell.first_column + 1] = 1;
  std::partial_sum(kept.begin(), kept.end(), kept.begin());
  return kept;
}

Text without_leader(const Text& text) {
  constexpr std::string_view kLeader = "....";
  if (!text.plain.ends_with(kLeader)) return text;
  return text.slice(0, text.plain.find_last_not_of(". ") + 1);
}

// TeX spaces a sign as if it were an operator.
Text with_close_sign(Text text) {
  constexpr std::string_view kMinus = "− ";
  if (!text.plain.starts_with(kMinus) || !opens_number(std::string_view(text.plain).substr(kMinus.size())))
    return text;
  Text closed = text.slice(0, kMinus.size() - 1);
  closed.append(text.slice(kMinus.size(), text.plain.size()));
  return closed;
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

Claim finish(const TablePage& page, const TableCandidate& candidate) {
  const std::vector<int> row = row_numbers(candidate);
  const std::vector<int> column = column_numbers(candidate);
  Claim claim{.block = {.kind = BlockKind::table, .box = candidate.area.box, .confidence = 0},
              .runs = page.fillers_in(candidate.area.box)};
  Block& block = claim.block;
  block.type.size = candidate.em;
  Table& table = block.table;
  table.rows = row.back();
  table.columns = column.back();
  for (const CandidateCell& cell : candidate.cells) {
    const std::size_t first = claim.runs.size();
    for (const Phrase& phrase : cell.phrases) claim.runs.append_range(phrase.runs);
    const Block read = compose(page.content, std::span(claim.runs).subspan(first));
    table.cells.push_back({.row = row[cell.first_row],
                           .column = column[cell.first_column],
                           .row_span = row[cell.last_row + 1] - row[cell.first_row],
                           .column_span = column[cell.last_column + 1] - column[cell.first_column],
                           .text = with_close_sign(without_leader(read.text)),
                           .box = read.box,
                           .confidence = read.confidence});
    block.box = unite(block.box, read.box);
    block.origin = read.origin;
    block.confidence += read.confidence;
  }
  block.confidence /= table.cells.size();
  table.header_rows = row[count_header_rows(page, candidate)];
  if (reads_right_to_left(table)) mirror(table);
  return claim;
}

}  // namespace bifolio::layout::tables
