#pragma once

#include "layout/tables/draft.h"

namespace bifolio::layout::tables {

// Makes the cells of a draft whose rows and columns are known, each with its spans.
void find_cells(Draft& draft);

}  // namespace bifolio::layout::tables
