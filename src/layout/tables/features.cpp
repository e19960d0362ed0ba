#include "layout/tables/features.h"

#include <cmath>

namespace bifolio::layout::tables {
namespace {

constexpr float kNumeric = 0.25F;
constexpr float kRuleShare = 0.3F;  // Of the width: more than the ticks of an axis.
constexpr float kAcrossShare = 0.7F;

// In ems.
constexpr float kAligned = 0.4F;
constexpr float kCaptionAbove = 6;  // To its first line, which has the label.
constexpr float kCaptionBelow = 3;
constexpr float kCaptionOutdent = 20;

// One of another kind outweighs a table's.
Caption caption_beside(const TablePage& page, const Box& table) {
  const Box near{table.left - kCaptionOutdent * page.em, table.top - kCaptionAbove * page.em, table.right,
                 table.bottom + kCaptionBelow * page.em};
  Caption found = Caption::none;
  for (const Phrase& phrase : page.phrases_in(near))
    if (!table.contains(phrase.box.center())) found = std::max(found, phrase.caption);
  return found;
}

}  // namespace

TableFeatures::TableFeatures(const TablePage& source, const TableCandidate& divided, const Rivals& others)
    : page(source),
      candidate(divided),
      rivals(others),
      columns(candidate.columns.size()),
      caption(std::max(rivals.outer_caption, caption_beside(page, candidate.area.box))) {
  std::vector<int> cells_in_row(candidate.rows.size());
  Cells values;
  for (const CandidateCell& cell : candidate.cells) {
    columns[cell.first_column].push_back(&cell);
    rows += ++cells_in_row[cell.first_row] == 1;
    divided_rows += cells_in_row[cell.first_row] == 2;
    if (cell.first_column > 0) values.push_back(&cell);
  }
  std::erase(columns, Cells{});
  ruled_header = candidate.heading_rows > 0 && candidate.heading_rows < std::ssize(candidate.rows) &&
                 std::ranges::all_of(
                     candidate.columns,
                     [&](const Column& column) {
                       return candidate.rows[candidate.heading_rows].above.is_drawn_at(column.center());
                     });
  numeric =
      std::ranges::count_if(values, &CandidateCell::is_number) >= std::max(2.0F, kNumeric * values.size());
  for (const Row& row : candidate.rows) {
    const float drawn = row.above.share_drawn(candidate.area.box.left, candidate.area.box.right);
    inner_rules += drawn > kRuleShare;
    rules_across += drawn > kAcrossShare;
  }
}

float TableFeatures::density() const {
  return static_cast<float>(candidate.cells.size()) / (rows * columns.size());
}

float TableFeatures::alignment() const {
  float aligned = 0, pairs = 0;
  for (const Cells& cells : columns) {
    for (std::size_t i = 1; i < cells.size(); ++i, ++pairs) {
      const Box a = cells[i - 1]->text_box(), b = cells[i]->text_box();
      const float offset = std::min(
          {std::abs(a.left - b.left), std::abs(a.right - b.right), std::abs(a.center().x - b.center().x)});
      // Numbers may be aligned on their decimal points.
      aligned += offset < kAligned * candidate.em || (cells[i]->is_number() && x_overlap(a, b) > 0);
    }
  }
  return pairs == 0 ? 0 : aligned / pairs;
}

float TableFeatures::share_in_lines(bool TextLine::* feature) const {
  float count = 0, all = 0;
  for (const TableLine& line : candidate.lines) {
    for (const Phrase& phrase : line.phrases) {
      all += phrase.runs.size();
      count += phrase.line && phrase.line->*feature ? phrase.runs.size() : 0;
    }
  }
  return count / all;
}

}  // namespace bifolio::layout::tables
