// Measures of a finished draft, by which it is judged.
#pragma once

#include <algorithm>
#include <vector>

#include "layout/tables/draft.h"

namespace bifolio::layout::tables {

using Cells = std::vector<const DraftCell*>;

struct Survey {
  Survey(const Sheet& source, const Draft& table);

  // The share of the positions in its rows and columns that hold text.
  float density() const;
  // The share of cells that have an edge or their centre in line with the cell above.
  float alignment() const;
  float share_of_runs(bool Font::* property) const;

  const Sheet& sheet;
  const PageContent& page;
  const Draft& draft;
  std::vector<Cells> columns;  // Those in which cells begin.
  int rows = 0;                // Likewise.
  int divided_rows = 0;        // With two cells or more.
  int inner_rules = 0;
  int rules_across = 0;  // Those that cross nearly all of it.
  bool figures = false;  // Many of the cells outside the first column are numbers.

  bool ruled_header = false;
  Caption caption = Caption::none;
};

float share(const auto& items, const auto& test) {
  return items.empty() ? 0 : static_cast<float>(std::ranges::count_if(items, test)) / items.size();
}

}  // namespace bifolio::layout::tables
