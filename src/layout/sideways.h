// Text that runs against the rest of its page: a wide table, the axes of charts, stamps in the margin.
// Each function removes the runs that it uses from `runs`.
#pragma once

#include <vector>

#include "layout/claim.h"

namespace bifolio::layout {

// A single reversed letter, as in a logo, belongs to its line.
bool is_sideways(const Run& run);

// Adds the runs that lie inside a figure, or along its side, to it.
void absorb_sideways(const PageContent& page, std::vector<int>& runs, std::span<Claim> figures);

std::vector<Claim> find_sideways_tables(const PageContent& page, std::vector<int>& runs);

// Adds the rest to `blocks`: first if it stands before all their text, as a title above vertical text does,
// and otherwise last. A line that runs along the edge of the page is furniture.
void add_sideways(const PageContent& page, RunIds runs, std::vector<Block>& blocks);

}  // namespace bifolio::layout
