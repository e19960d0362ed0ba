// A label that is written once for several rows spans them, though no rule says so.
#pragma once

#include "layout/tables/candidate.h"

namespace bifolio::layout::tables {

// Extends the cells of the first column over the rows that they label.
void span_row_groups(TableCandidate& candidate);

}  // namespace bifolio::layout::tables
