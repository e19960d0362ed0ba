// Rules and gaps mark the core of a table. Its headings, its labels and its last row may lie outside.
#pragma once

#include "layout/tables/draft.h"

namespace bifolio::layout::tables {

// The area of a draft whose columns are known, with what belongs to it above, below and to its left.
Box full_reach(const Sheet& sheet, const Draft& draft);

// The area without a caption or notes that were set inside the table's frame.
Box without_caption_and_notes(const Sheet& sheet, const Area& area);

}  // namespace bifolio::layout::tables
