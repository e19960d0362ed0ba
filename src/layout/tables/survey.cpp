#include "layout/tables/survey.h"

#include <cmath>

namespace bifolio::layout::tables {
namespace {

constexpr float kFigures = 0.25F;
constexpr float kRuleShare = 0.3F;  // Of the width: more than the ticks of an axis.
constexpr float kAcrossShare = 0.7F;

// In ems.
constexpr float kAligned = 0.4F;
constexpr float kCaptionAbove = 6;  // To its first line, which has the label.
constexpr float kCaptionBelow = 3;
constexpr float kCaptionOutdent = 20;

// One of another kind outweighs a table's.
Caption caption_of(const Sheet& sheet, const Box& table) {
  const Box near{table.left - kCaptionOutdent * sheet.em, table.top - kCaptionAbove * sheet.em, table.right,
                 table.bottom + kCaptionBelow * sheet.em};
  Caption found = sheet.page.is_captioned_figure ? Caption::other : Caption::none;
  for (const Phrase& phrase : sheet.phrases_in(near)) {
    const Caption caption =
        table.contains(phrase.box.center()) ? Caption::none : caption_in(sheet.page, phrase.runs);
    found = std::max(found, caption);
  }
  return found;
}

}  // namespace

Survey::Survey(const Sheet& source, const Draft& table)
    : sheet(source),
      page(sheet.page),
      draft(table),
      columns(table.columns.size()),
      caption(caption_of(sheet, table.area.box)) {
  std::vector<int> cells_in_row(draft.rows.size());
  Cells values;
  for (const DraftCell& cell : draft.cells) {
    columns[cell.first_column].push_back(&cell);
    rows += ++cells_in_row[cell.first_row] == 1;
    divided_rows += cells_in_row[cell.first_row] == 2;
    if (cell.first_column > 0) values.push_back(&cell);
  }
  std::erase(columns, Cells{});
  ruled_header = draft.heading_rows > 0 && draft.heading_rows < std::ssize(draft.rows) &&
                 std::ranges::all_of(
                     draft.columns,
                     [&](const Column& column) {
                       return draft.rows[draft.heading_rows].above.is_drawn_at(column.center());
                     });
  figures = std::ranges::count_if(values, &DraftCell::is_number) >= std::max(2.0F, kFigures * values.size());
  for (const Row& row : draft.rows) {
    const float drawn = row.above.share_drawn(draft.area.box.left, draft.area.box.right);
    inner_rules += drawn > kRuleShare;
    rules_across += drawn > kAcrossShare;
  }
}

float Survey::density() const { return static_cast<float>(draft.cells.size()) / (rows * columns.size()); }

float Survey::alignment() const {
  float aligned = 0, pairs = 0;
  for (const Cells& cells : columns) {
    for (std::size_t i = 1; i < cells.size(); ++i, ++pairs) {
      const Box a = cells[i - 1]->text_box(), b = cells[i]->text_box();
      const float offset = std::min(
          {std::abs(a.left - b.left), std::abs(a.right - b.right), std::abs(a.center().x - b.center().x)});
      // Numbers may be aligned on their decimal points.
      aligned += offset < kAligned * draft.em || (cells[i]->is_number() && x_overlap(a, b) > 0);
    }
  }
  return pairs == 0 ? 0 : aligned / pairs;
}

float Survey::share_of_runs(bool Font::* property) const {
  float count = 0, all = 0;
  for (const TextLine& line : draft.lines) {
    for (const Phrase& phrase : line.phrases) {
      all += phrase.runs.size();
      for (const int id : phrase.runs) count += page.fonts[page.runs[id].font].*property;
    }
  }
  return count / all;
}

}  // namespace bifolio::layout::tables
