// Measures of a finished candidate, by which it is judged.
#pragma once

#include <algorithm>
#include <vector>

#include "layout/tables/candidate.h"
#include "layout/tables/tables.h"

namespace bifolio::layout::tables {

using Cells = std::vector<const CandidateCell*>;

struct TableFeatures {
  TableFeatures(const TablePage& source, const TableCandidate& divided, const Rivals& others);

  // The share of the positions in its rows and columns that hold text.
  float density() const;
  // The share of cells that have an edge or their centre in line with the cell above.
  float alignment() const;
  // The share of its runs that stand in lines with a feature.
  float share_in_lines(bool TextLine::* feature) const;

  const TablePage& page;
  const TableCandidate& candidate;
  const Rivals& rivals;
  std::vector<Cells> columns;  // Those in which cells begin.
  int rows = 0;                // Likewise.
  int divided_rows = 0;        // With two cells or more.
  int inner_rules = 0;
  int rules_across = 0;  // Those that cross nearly all of it.
  bool numeric = false;  // Many of the cells outside the first column are numbers.

  bool ruled_header = false;
  Caption caption = Caption::none;
};

float share(const auto& items, const auto& test) {
  return items.empty() ? 0 : static_cast<float>(std::ranges::count_if(items, test)) / items.size();
}

}  // namespace bifolio::layout::tables
