// A page prepared for finding tables, and the areas of it that might be one.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "layout/analysis/analysis.h"
#include "layout/tables/phrases.h"

namespace bifolio::layout::tables {

// Why an area might be a table, from the strongest reason to the weakest.
enum class Evidence : std::uint8_t { grid, recognized, rules, alignment };

struct Area {
  Box box;
  Evidence evidence = Evidence::alignment;
  Strokes strokes;
};

inline bool is_art(const Region& region) {
  return region.kind == Region::Kind::chart || region.kind == Region::Kind::figure;
}

class TablePage {
 public:
  // `turned` are the runs that do not advance to the right, which may be the headings of columns.
  TablePage(const PageAnalysis& source, RunIds turned);
  TablePage(const TablePage&) = delete;

  // The phrases that no table has taken, from the top down.
  std::vector<Phrase> phrases_in(const Box& box) const;
  std::vector<TableLine> lines_in(const Box& box) const { return lines_of(phrases_in(box)); }
  // How far the lines under `box` go on for which `belongs(line, gap above it)` holds.
  float bottom_while(const Box& box, const std::function<bool(const TableLine&, float)>& belongs) const;
  // Leaders and typed rules.
  std::vector<int> fillers_in(const Box& box) const;
  // Those whose centres lie in the box.
  std::vector<Box> drawings_in(const Box& box) const;
  std::vector<Fill> fills_in(const Box& box) const;
  Area area(const Box& box, Evidence evidence) const { return {box, evidence, strokes_in(strokes, box, em)}; }
  void take(std::span<const int> runs);

  const PageAnalysis& analysis;
  const PageContent& content = analysis.page;
  float em = analysis.em;
  Box text_box;
  Strokes strokes;

 private:
  std::vector<int> runs_, fillers_;
  // Like the fillers, sorted by their middles.
  std::vector<Phrase> phrases_;
  std::vector<Box> drawings_;
  std::vector<Fill> fills_;
  std::vector<bool> taken_;
};

}  // namespace bifolio::layout::tables
