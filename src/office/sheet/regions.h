#pragma once

#include "office/draft.h"
#include "office/sheet/grid.h"

namespace bifolio::office {

enum class GridKind {
  worksheet,
  records,  // As in CSV: no tables stand side by side, and a single column is a table too.
};

// Adds the grid's tables, titles and notes to the current page. Reorders the grid's cells.
void add_regions(Grid& grid, GridKind kind, Draft& draft);

}  // namespace bifolio::office
