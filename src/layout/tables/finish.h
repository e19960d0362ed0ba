#pragma once

#include "layout/tables/draft.h"

namespace bifolio::layout::tables {

// The table block of a complete draft: its cells with their text and boxes, and its header rows.
Claim finish(const Sheet& sheet, const Draft& draft);

}  // namespace bifolio::layout::tables
