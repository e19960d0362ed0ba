// Whether what lies on the two sides of a gutter is read down or across.
#pragma once

#include "layout/analysis/gutters.h"

namespace bifolio::layout {

// Both sides are running text. Such columns are read down even where the producer wrote them row by row.
bool is_prose_on_both_sides(Items items, const Gutter& gutter);

// Whether the producer wrote most lines straight across the gutter.
bool is_written_across(Items items, const Gutter& gutter);

struct GutterVerdict {
  bool divides = false;  // False for labels and their values, entries and their page numbers, and other rows.
  std::string_view rule;
};

GutterVerdict judge_gutter(Items items, const Gutter& gutter);

}  // namespace bifolio::layout
