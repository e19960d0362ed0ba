// A statement of account is held together by its columns of amounts. Blank rows, section labels and the rules
// under its totals lie within it, and its title and its notes lie outside, whatever is drawn around them.
#pragma once

#include "layout/tables/candidate.h"

namespace bifolio::layout::tables {

// The area of a candidate whose columns are known, as far up and down as its amounts go on.
Box extent_of_amounts(const TablePage& page, const TableCandidate& candidate);

}  // namespace bifolio::layout::tables
