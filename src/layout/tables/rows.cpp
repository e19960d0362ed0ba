// Horizontal rules cut the lines into bands. In a table that rules every row, a band is a row however many
// lines it has; in one that rules only its header and its groups, the text has to say where rows begin.
#include "layout/tables/rows.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/tables/wrapping.h"

namespace bifolio::layout::tables {
namespace {

constexpr std::size_t kMostHeadingLines = 14;
constexpr int kMostLabelLines = 4;       // In the heading of the first column.
constexpr float kUnderlineSlack = 0.4F;  // Ems.

// An underline lies close under the baseline, within the words.
bool is_underline(const Draft& draft, const Stroke& stroke) {
  const float slack = kUnderlineSlack * draft.em;
  const auto below = std::ranges::upper_bound(draft.lines, stroke.at, {}, &TextLine::middle);
  const auto hugs = [&](const Phrase& phrase) {
    return std::abs(stroke.at - phrase.middle()) < phrase.size && stroke.from > phrase.box.left - slack &&
           stroke.to < phrase.box.right + slack;
  };
  return (below != draft.lines.begin() && std::ranges::any_of(below[-1].phrases, hugs)) ||
         (below != draft.lines.end() && std::ranges::any_of(below->phrases, hugs));
}

std::vector<Row> bands_of(const Draft& draft) {
  std::vector<Stroke> strokes = draft.area.strokes.horizontal;
  if (draft.area.evidence != Evidence::grid) {
    std::erase_if(strokes, [&](const Stroke& stroke) { return is_underline(draft, stroke); });
  }
  const Box inner = draft.area.box.grown(0, -draft.em / 2);
  std::vector<Row> bands{{{draft.area.box.top, {}}, draft.lines}};
  for (Border& border : ruled_borders(strokes, inner.top, inner.bottom, draft.em)) {
    const std::span<const TextLine> rest = bands.back().lines;
    const auto cut = std::ranges::upper_bound(rest, border.at, {}, &TextLine::middle);
    bands.back().lines = {rest.begin(), cut};
    bands.push_back({std::move(border), {cut, rest.end()}});
  }
  return bands;
}

bool rules_all_values(const Draft& draft, const Border& border) {
  return std::ranges::all_of(std::span(draft.columns).subspan(1),
                             [&](const Column& column) { return border.is_drawn_at(column.center()); });
}

// The lines above the first rule that crosses the table, unless they are rows of their own.
std::size_t lines_above_header_rule(const PageContent& page, const Draft& draft, std::span<const Row> bands) {
  std::size_t count = 0;
  for (const Row& band : bands) {
    const bool under_group_heading = count > 0 && !band.above.is_drawn_at(draft.columns.front().center()) &&
                                     !is_labelled(draft.lines[count - 1]) &&
                                     draft.lines[count - 1].phrases.size() + 1 < draft.columns.size();
    if (count > 0 && rules_all_values(draft, band.above) && !under_group_heading) break;
    count += band.lines.size();
  }
  if (count == draft.lines.size() || count > kMostHeadingLines) return 0;
  const auto above = std::span(draft.lines).first(count);
  if (std::ranges::count_if(above, is_labelled) > kMostLabelLines) return 0;
  return std::ranges::count_if(above, [&](const TextLine& line) { return holds_data(page, line); }) > 1
             ? 0
             : count;
}

// The lines down to the end of the row that heads the first column, or to the first data.
std::size_t lines_above_data(const PageContent& page, const Draft& draft) {
  const auto lines = std::span(draft.lines).first(std::min(draft.lines.size(), kMostHeadingLines));
  const std::vector<Start> starts = row_starts(page, draft, lines);
  bool labelled = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!is_labelled(lines[i])) continue;
    const bool group_label = i > 0 && !labelled && lines[i].phrases.size() == 1;
    if (holds_data(page, lines[i]) || group_label || (labelled && starts[i] != Start::no)) return i;
    labelled = true;
  }
  return 0;
}

// Text that crosses columns, over a line that divides them.
bool has_group_heading(std::span<const TextLine> lines) {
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
int count_further_rows(std::span<const TextLine> lines, std::span<const Start> starts, Start least) {
  int rows = 0;
  bool pending = false;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (starts[i] != Start::no) pending = starts[i] >= least;
    if (pending && is_labelled(lines[i]) && lines[i].phrases.size() > 1)
      rows += std::exchange(pending, false);
  }
  return rows;
}

void add_rows(Draft& draft, Row band, std::span<const Start> starts, Start least) {
  const std::span<const TextLine> lines = band.lines;
  draft.rows.push_back(std::move(band));
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (starts[i] < least) continue;
    Row& above = draft.rows.back();
    above.lines = {above.lines.data(), &lines[i]};
    draft.rows.push_back({{(lines[i - 1].middle() + lines[i].middle()) / 2, {}}, lines.subspan(i)});
  }
}

}  // namespace

void divide_rows(const PageContent& page, Draft& draft) {
  std::vector<Row> bands = bands_of(draft);
  std::size_t heading_lines = lines_above_header_rule(page, draft, bands);
  if (heading_lines == 0 && (draft.area.evidence != Evidence::grid || bands.size() == 1))
    heading_lines = lines_above_data(page, draft);

  // Each heading line is a row for now, unless rules have already made the cells.
  auto band = bands.begin();
  for (; heading_lines > 0; ++band) {
    const std::size_t count = std::min(heading_lines, band->lines.size());
    const auto lines = band->lines.first(count);
    const bool one_row = draft.area.evidence == Evidence::grid && !has_group_heading(lines);
    add_rows(draft, {band->above, lines}, std::vector(count, one_row ? Start::no : Start::certain),
             Start::certain);
    heading_lines -= count;
    if (count == band->lines.size()) continue;
    *band = {{(band->lines[count - 1].middle() + band->lines[count].middle()) / 2, {}},
             band->lines.subspan(count)};
    break;
  }
  draft.heading_rows = draft.rows.size();

  const std::span<Row> body(band, bands.end());
  std::vector<std::vector<Start>> starts;
  const bool grid = draft.area.evidence == Evidence::grid;
  std::size_t unruled_rows = 0, ruled_rows = 0;
  for (const Row& part : body) {
    starts.push_back(row_starts(page, draft, part.lines));
    ruled_rows += !part.lines.empty();
    unruled_rows += count_further_rows(part.lines, starts.back(), grid ? Start::likely : Start::perhaps);
  }
  // Where the text would not even double the rows, the rules already mark them.
  const bool rules_mark_rows =
      draft.area.evidence != Evidence::alignment && (grid || ruled_rows > 1) &&
      (std::ranges::any_of(draft.column_borders, &Border::is_ruled) ? unruled_rows <= ruled_rows
                                                                    : unruled_rows < ruled_rows);
  for (std::size_t i = 0; i < body.size(); ++i) {
    add_rows(draft, std::move(body[i]), starts[i], rules_mark_rows ? Start::certain : Start::perhaps);
  }
}

}  // namespace bifolio::layout::tables
