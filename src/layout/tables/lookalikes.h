// Much that is ruled or aligned is no table.
#pragma once

#include "layout/tables/draft.h"

namespace bifolio::layout::tables {

// False for a box around prose, a chart's grid, a list, a table of contents, code, formulas and columns
// of prose. The weaker the draft's evidence, the more it has to look like a table.
bool is_table(const Sheet& sheet, const Draft& draft);

}  // namespace bifolio::layout::tables
