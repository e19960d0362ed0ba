#pragma once

#include "layout/tables/candidate.h"

namespace bifolio::layout::tables {

// Makes the cells of a candidate whose rows and columns are known, each with its spans.
void find_cells(TableCandidate& candidate);

}  // namespace bifolio::layout::tables
