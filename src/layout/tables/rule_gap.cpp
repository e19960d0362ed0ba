#include "layout/tables/rule_gap.h"

#include <algorithm>
#include <ranges>

#include "layout/words.h"

namespace bifolio::layout::tables {
namespace {

// In ems.
constexpr float kCellPadding = 2.2F;   // Between a rule and the text of its row.
constexpr float kLabelPadding = 1.2F;  // A heading between two tables has more room than a label within one.
constexpr float kBlankRows = 4;
constexpr float kIndent = 4;
constexpr float kShortestSentence = 20;
// Of the gap's width, or its area.
constexpr float kWhollyAcross = 0.8F;
constexpr float kLabelColumn = 0.25F;  // A line that begins further right is in another column.
constexpr float kArtShare = 0.25F;

constexpr int kLabelLines = 2;

bool holds_art(const TablePage& page, const Box& gap) {
  return std::ranges::any_of(page.content.regions, [&](const Region& region) {
    return is_art(region) && share_inside(gap, region.box) > kArtShare;
  });
}

bool is_caption_or_sentence(const TablePage& page, const TableLine& line, const Box& gap) {
  const Phrase& first = line.phrases.front();
  if (line.phrases.size() <= 2 && first.caption != Caption::none) return true;
  return !line.is_divided() && first.box.left < gap.left + kIndent * page.em &&
         (ends_sentence(first.last_word) || ends_with_colon(first.last_word)) &&
         first.box.width() > std::max(gap.width() / 2, kShortestSentence * page.em);
}

bool runs_across(const TableLine& line, const Box& gap) {
  const bool item = line.phrases.size() == 2 && is_item_label(line.phrases.front().first_word);
  return (item || !line.is_divided()) && line.phrases.back().box.width() > kWhollyAcross * gap.width();
}

}  // namespace

bool could_be_rows(const TablePage& page, const Box& gap) {
  const std::vector<TableLine> lines = page.lines_in(gap);
  if (lines.empty() || holds_art(page, gap)) return false;
  bool in_columns = false;
  int across = 0, prose = 0;
  for (const TableLine& line : lines) {
    if (is_caption_or_sentence(page, line, gap)) return false;
    const bool in_first_column = line.box.left < gap.left + kLabelColumn * gap.width();
    in_columns |= line.is_divided() || !in_first_column;
    across += runs_across(line, gap);
    prose += line.phrases.front().in_paragraph && line.box.left < gap.left + kLabelPadding * page.em &&
             line.phrases.back().content == Content::words;
  }
  for (const auto& [above, below] : lines | std::views::pairwise) {
    if (y_overlap(above.box, below.box) < -kBlankRows * page.em) return false;
    // Cells that are centred in their row need not share a baseline.
    in_columns |= y_overlap(above.box, below.box) > 0 && x_overlap(above.box, below.box) < 0;
  }
  if (across > 1 || prose >= kColumnOfProse) return false;
  const float padding = std::max(lines.front().box.top - gap.top, gap.bottom - lines.back().box.bottom);
  if (in_columns) return padding < kCellPadding * page.em;
  return lines.size() <= kLabelLines && padding < kLabelPadding * page.em;
}

}  // namespace bifolio::layout::tables
