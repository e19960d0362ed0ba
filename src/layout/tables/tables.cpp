// Finding a table has three steps. Strokes or aligned gaps propose an area. The area is divided into
// columns, rows and cells, by one method however it is ruled. Then the result is judged. Stronger evidence
// goes first, and the text of a rejected area stays free for the weaker kinds.
#include "layout/tables/tables.h"

#include <algorithm>

#include "layout/tables/aligned_areas.h"
#include "layout/tables/amounts.h"
#include "layout/tables/cells.h"
#include "layout/tables/columns.h"
#include "layout/tables/finish.h"
#include "layout/tables/forms.h"
#include "layout/tables/headed_areas.h"
#include "layout/tables/reach.h"
#include "layout/tables/row_groups.h"
#include "layout/tables/rows.h"
#include "layout/tables/ruled_areas.h"
#include "layout/tables/verdict.h"

namespace bifolio::layout {
namespace tables {
namespace {

// False when the area has no text in columns.
bool read_columns(const TablePage& page, TableCandidate& candidate) {
  std::vector<Phrase> phrases = page.phrases_in(candidate.area.box);
  // Mostly turned text is a table that lies on its side, which is found on the turned page.
  if (phrases.size() < 3 || 2 * std::ranges::count_if(phrases, &Phrase::turned) > std::ssize(phrases))
    return false;
  candidate.lines = lines_of(phrases);
  const auto median = phrases.begin() + phrases.size() / 2;
  std::ranges::nth_element(phrases, median, {}, &Phrase::size);
  candidate.em = median->size;
  divide_columns(page.content, candidate);
  return candidate.columns.size() > 1;
}

// None of a form's text stays free for weaker evidence, since its labels line up too.
void take_form(TablePage& page, const TableCandidate& form, std::vector<Claim>& claims) {
  for (Claim& field : read_fields(page, form)) {
    page.analysis.trace.note(field.block, "break.field");
    claims.push_back(std::move(field));
  }
  for (const Phrase& phrase : page.phrases_in(form.area.box)) page.take(phrase.runs);
}

// False when it is no table.
bool try_area(TablePage& page, Area area, const Rivals& rivals, std::vector<Claim>& claims) {
  TableCandidate candidate{std::move(area), *page.analysis.tolerances};
  candidate.area.box = without_caption_and_notes(page, candidate.area);
  if (!read_columns(page, candidate)) return false;
  // Each step may bring in lines that show more of the columns, and so more for the next to go by.
  for (const auto extent : {full_reach, extent_of_amounts, full_reach}) {
    const Box box = extent(page, candidate);
    if (box == candidate.area.box) continue;
    const bool leaves_grid = extent == extent_of_amounts && candidate.area.evidence == Evidence::grid &&
                             !candidate.area.box.contains(box);
    candidate.area = page.area(box, leaves_grid ? Evidence::rules : candidate.area.evidence);
    if (!read_columns(page, candidate)) return false;
  }
  divide_rows(page.content, candidate);
  find_cells(candidate);
  const Rule<TableFeatures>& rule = judge({page, candidate, rivals});
  if (!rule.verdict) {
    page.analysis.trace.reject(candidate.area.box, rule.name);
    if (rule.name == kBoxedForm) take_form(page, candidate, claims);
    return false;
  }
  span_row_groups(candidate);
  claims.push_back(finish(page, candidate));
  page.analysis.trace.note(claims.back().block, rule.name);
  page.take(claims.back().runs);
  return true;
}

std::vector<Area> recognized_areas(const TablePage& page) {
  std::vector<Area> areas;
  for (const Region& region : page.content.regions) {
    if (region.kind != Region::Kind::table) continue;
    areas.push_back(page.area(region.box, Evidence::recognized));
  }
  return areas;
}

}  // namespace
}  // namespace tables

std::vector<Claim> find_tables(const PageAnalysis& analysis, RunIds turned, const Rivals& rivals) {
  using namespace tables;
  TablePage page(analysis, turned);
  std::vector<Claim> claims;
  for (const auto find_areas : {find_ruled_areas, recognized_areas, find_headed_areas, find_aligned_areas}) {
    for (Area& area : find_areas(page)) {
      const Box box = area.box;
      if (try_area(page, std::move(area), rivals, claims) || find_areas != find_aligned_areas) continue;
      for (Area& section : find_sections(page, box)) try_area(page, std::move(section), rivals, claims);
    }
  }
  return claims;
}

}  // namespace bifolio::layout
