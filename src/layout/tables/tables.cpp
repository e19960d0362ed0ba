// Finding a table has three steps. Strokes or aligned gaps propose an area. The area is divided into
// columns, rows and cells, by one method however it is ruled. Then the result is judged. Stronger evidence
// goes first, and the text of a rejected area stays free for the weaker kinds.
#include "layout/tables/tables.h"

#include <algorithm>

#include "layout/tables/aligned_areas.h"
#include "layout/tables/cells.h"
#include "layout/tables/columns.h"
#include "layout/tables/finish.h"
#include "layout/tables/headed_areas.h"
#include "layout/tables/reach.h"
#include "layout/tables/rows.h"
#include "layout/tables/ruled_areas.h"
#include "layout/tables/verdict.h"

namespace bifolio::layout {
namespace tables {
namespace {

// False when the area has no text in columns.
bool read_columns(const Sheet& sheet, Draft& draft) {
  std::vector<Phrase> phrases = sheet.phrases_in(draft.area.box);
  // Mostly turned text is a table that lies on its side, which is found on the turned page.
  if (phrases.size() < 3 || 2 * std::ranges::count_if(phrases, &Phrase::turned) > std::ssize(phrases))
    return false;
  draft.lines = lines_of(phrases);
  const auto median = phrases.begin() + phrases.size() / 2;
  std::ranges::nth_element(phrases, median, {}, &Phrase::size);
  draft.em = median->size;
  divide_columns(sheet.page, draft);
  return draft.columns.size() > 1;
}

void try_area(Sheet& sheet, Area area, std::vector<Claim>& claims) {
  Draft draft{.area = std::move(area)};
  draft.area.box = without_caption_and_notes(sheet, draft.area);
  if (!read_columns(sheet, draft)) return;
  if (const Box reach = full_reach(sheet, draft); reach != draft.area.box) {
    draft.area = sheet.area(reach, draft.area.evidence);
    if (!read_columns(sheet, draft)) return;
  }
  divide_rows(sheet.page, draft);
  find_cells(draft);
  if (!is_table(sheet, draft)) return;
  claims.push_back(finish(sheet, draft));
  sheet.take(claims.back().runs);
}

std::vector<Area> recognized_areas(const Sheet& sheet) {
  std::vector<Area> areas;
  for (const Region& region : sheet.page.regions) {
    if (region.kind != Region::Kind::table) continue;
    areas.push_back(sheet.area(region.box, Evidence::recognized));
  }
  return areas;
}

}  // namespace
}  // namespace tables

std::vector<Claim> find_tables(const PageContent& page, RunIds runs) {
  using namespace tables;
  Sheet sheet(page, runs);
  std::vector<Claim> claims;
  for (const auto find_areas : {find_ruled_areas, recognized_areas, find_headed_areas, find_aligned_areas}) {
    for (Area& area : find_areas(sheet)) try_area(sheet, std::move(area), claims);
  }
  return claims;
}

}  // namespace bifolio::layout
