#pragma once

#include "layout/tables/candidate.h"

namespace bifolio::layout::tables {

// The table block of a complete candidate: its cells with their text and boxes, and its header rows.
Claim finish(const TablePage& page, const TableCandidate& candidate);

}  // namespace bifolio::layout::tables
