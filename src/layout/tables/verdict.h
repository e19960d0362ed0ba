#pragma once

#include "layout/tables/draft.h"

namespace bifolio::layout::tables {

// The weaker the evidence for a draft, the more it has to look like a table.
bool is_table(const Sheet& sheet, const Draft& draft);

}  // namespace bifolio::layout::tables
