// Horizontal rules cut the lines into bands. In a table that rules every row, a band is a row however many
// lines it has; in one that rules only its header and its groups, the text has to say where rows begin.
#include "layout/tables/rows.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/tables/header.h"
#include "layout/tables/wrapping.h"

namespace bifolio::layout::tables {
namespace {

constexpr float kUnderlineSlack = 0.4F;  // Ems.

// An underline lies close under the baseline, within the words.
bool is_underline(const TableCandidate& candidate, const Stroke& stroke) {
  const float slack = kUnderlineSlack * candidate.em;
  const auto below = std::ranges::upper_bound(candidate.lines, stroke.at, {}, &TableLine::middle);
  const auto hugs = [&](const Phrase& phrase) {
    return std::abs(stroke.at - phrase.middle()) < phrase.size && stroke.from > phrase.box.left - slack &&
           stroke.to < phrase.box.right + slack;
  };
  return (below != candidate.lines.begin() && std::ranges::any_of(below[-1].phrases, hugs)) ||
         (below != candidate.lines.end() && std::ranges::any_of(below->phrases, hugs));
}

// Dashes between two cells of a line stand for a missing value.
bool is_blank_value(const TableCandidate& candidate, const Stroke& stroke) {
  const float slack = kStagger * candidate.em;
  const auto line = std::ranges::lower_bound(candidate.lines, stroke.at - slack, {}, &TableLine::middle);
  return line != candidate.lines.end() && line->middle() < stroke.at + slack &&
         line->box.left < stroke.from && stroke.to < line->box.right;
}

std::vector<Row> bands_of(const TableCandidate& candidate) {
  std::vector<Stroke> strokes = candidate.area.strokes.horizontal;
  if (candidate.area.evidence != Evidence::grid) {
    std::erase_if(strokes, [&](const Stroke& stroke) {
      return is_underline(candidate, stroke) || is_blank_value(candidate, stroke);
    });
  }
  const Box inner = candidate.area.box.grown(0, -candidate.em / 2);
  std::vector<Row> bands{{{candidate.area.box.top, {}}, candidate.lines}};
  for (Border& border : ruled_borders(strokes, inner.top, inner.bottom, candidate.em)) {
    const std::span<const TableLine> rest = bands.back().lines;
    const auto cut = std::ranges::upper_bound(rest, border.at, {}, &TableLine::middle);
    bands.back().lines = {rest.begin(), cut};
    bands.push_back({std::move(border), {cut, rest.end()}});
  }
  return bands;
}

// Text that crosses columns, over a line that divides them.
bool has_group_heading(std::span<const TableLine> lines) {
  for (const auto& [above, below] : lines | std::views::pairwise) {
    for (const Phrase& heading : above.phrases) {
      if (heading.first_column == heading.last_column) continue;
      const auto under =
          std::ranges::lower_bound(below.phrases, heading.first_column, {}, &Phrase::last_column);
      if (below.phrases.end() - under > 1 && under[1].first_column <= heading.last_column) return true;
    }
  }
  return false;
}

// Rows after the first that have a label and a value.
int count_further_rows(std::span<const TableLine> lines, std::span<const Start> starts, Start least) {
  int rows = 0;
  bool pending = false;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (starts[i] != Start::no) pending = starts[i] >= least;
    if (pending && is_labelled(lines[i]) && lines[i].is_divided()) rows += std::exchange(pending, false);
  }
  return rows;
}

// The band from its line `first` on, which no rule sets off.
Row rest_of(std::span<const TableLine> lines, std::size_t first) {
  return {{(lines[first - 1].middle() + lines[first].middle()) / 2, {}}, lines.subspan(first)};
}

// Adds a band as rows, cutting it before each line for which `cuts` holds.
void add_rows(TableCandidate& candidate, Row band, const auto& cuts) {
  const std::span<const TableLine> lines = band.lines;
  candidate.rows.push_back(std::move(band));
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (!cuts(i)) continue;
    candidate.rows.back().lines = {candidate.rows.back().lines.data(), &lines[i]};
    candidate.rows.push_back(rest_of(lines, i));
  }
}

// Each heading line is a row for now, unless rules have already made the cells. Returns the bands left.
std::span<Row> add_heading_rows(TableCandidate& candidate, std::span<Row> bands, std::size_t count) {
  while (count > 0) {
    Row& band = bands.front();
    const auto lines = band.lines.first(std::min(count, band.lines.size()));
    const bool by_line = candidate.area.evidence != Evidence::grid || has_group_heading(lines);
    add_rows(candidate, {band.above, lines}, [&](std::size_t) { return by_line; });
    count -= lines.size();
    if (lines.size() == band.lines.size()) {
      bands = bands.subspan(1);
    } else {
      band = rest_of(band.lines, lines.size());
    }
  }
  candidate.heading_rows = candidate.rows.size();
  return bands;
}

// Where the text would not even double the rows, the rules already mark them.
bool rules_mark_rows(const TableCandidate& candidate, std::span<const Row> bands,
                     std::span<const std::vector<Start>> starts) {
  const bool grid = candidate.area.evidence == Evidence::grid;
  int ruled = 0, further = 0;
  for (const auto& [band, verdicts] : std::views::zip(bands, starts)) {
    ruled += !band.lines.empty();
    further += count_further_rows(band.lines, verdicts, grid ? Start::likely : Start::perhaps);
  }
  if (!grid && (candidate.area.evidence == Evidence::alignment || ruled < 2)) return false;
  return std::ranges::any_of(candidate.column_borders, &Border::is_ruled) ? further <= ruled
                                                                          : further < ruled;
}

}  // namespace

void divide_rows(const PageContent& page, TableCandidate& candidate) {
  std::vector<Row> bands = bands_of(candidate);
  const std::span<Row> body = add_heading_rows(candidate, bands, count_heading_lines(page, candidate, bands));
  std::vector<std::vector<Start>> starts;
  for (const Row& band : body) starts.push_back(row_starts(page, candidate, band.lines));
  const bool ruled = rules_mark_rows(candidate, body, starts);
  for (auto&& [band, verdicts] : std::views::zip(body, starts)) {
    // A band that is mostly rows for certain is no single row, whatever the others are.
    const auto certain = std::ranges::count(verdicts, Start::certain);
    const bool several = certain > 2 && 2 * certain > std::ssize(verdicts);
    const Start least = !ruled ? Start::perhaps : several ? Start::likely : Start::certain;
    add_rows(candidate, std::move(band), [&](std::size_t line) { return verdicts[line] >= least; });
  }
}

}  // namespace bifolio::layout::tables
