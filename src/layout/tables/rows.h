#pragma once

#include "layout/tables/candidate.h"

namespace bifolio::layout::tables {

// Groups the lines of a candidate whose columns are known into rows.
void divide_rows(const PageContent& page, TableCandidate& candidate);

}  // namespace bifolio::layout::tables
