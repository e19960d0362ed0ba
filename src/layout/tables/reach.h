// Rules and gaps mark the core of a table. Its headings, its labels and its last row may lie outside.
#pragma once

#include "layout/tables/candidate.h"

namespace bifolio::layout::tables {

// The area of a candidate whose columns are known, with what belongs to it above, below and to its left.
Box full_reach(const TablePage& page, const TableCandidate& candidate);

// The area without a caption or notes that were set inside the table's frame.
Box without_caption_and_notes(const TablePage& page, const Area& area);

}  // namespace bifolio::layout::tables
