#include "layout/tables/headed_areas.h"

#include <algorithm>

namespace bifolio::layout::tables {
namespace {

// In ems.
constexpr float kBlankLine = 1.6F;
constexpr float kShortestRule = 10;  // Two narrow columns.

constexpr float kHeadMargin = 0.1F;  // Of the page: a rule there underlines the running head.

bool could_be_headings(const TableLine& line) {
  return line.is_divided() && line.phrases.back().content == Content::words &&
         std::ranges::none_of(line.phrases, &Phrase::in_paragraph);
}

bool keeps_to_columns(const TableLine& headings, const TableLine& line, float gap) {
  const Phrase& first = line.phrases.front();
  if (gap > kWidestRowGap * first.size || first.caption != Caption::none) return false;
  if (line.is_divided()) return !closes_gaps(line, headings);
  const bool in_first_column = first.box.left < headings.phrases[0].box.right;
  return !in_first_column ||
         (gap < kBlankLine * first.size && first.box.right < headings.phrases[1].box.left);
}

}  // namespace

std::vector<Area> find_headed_areas(const TablePage& page) {
  const float top = page.content.frame.top + kHeadMargin * page.content.frame.height();
  std::vector<Area> areas;
  for (const Stroke& rule : between(page.strokes.horizontal, top, page.text_box.bottom)) {
    const bool covered =
        !areas.empty() && areas.back().box.contains(Point{(rule.from + rule.to) / 2, rule.at});
    if (covered || rule.length() < kShortestRule * page.em) continue;
    const auto above = page.lines_in({rule.from, rule.at - kBlankLine * page.em, rule.to, rule.at});
    if (above.empty() || !could_be_headings(above.back())) continue;
    Box box{rule.from, above.back().box.top, rule.to, rule.at};
    box.bottom = page.bottom_while(
        box, [&](const TableLine& line, float gap) { return keeps_to_columns(above.back(), line, gap); });
    if (box.bottom > rule.at) areas.push_back(page.area(box, Evidence::alignment));
  }
  return areas;
}

}  // namespace bifolio::layout::tables
