// Text that runs against the rest of its page: a wide table, the axes of charts, stamps in the margin.
// Each function removes the runs that it uses from `runs`.
#pragma once

#include <vector>

#include "layout/claim.h"
#include "layout/rules.h"

namespace bifolio::layout {

// A single reversed letter, as in a logo, belongs to its line.
bool is_sideways(const Run& run);

// Adds the runs that lie inside a figure, or along its side, to it.
void absorb_sideways(const PageContent& page, std::vector<int>& runs, Block& figure);

std::vector<Claim> find_sideways_tables(const PageContent& page, std::vector<int>& runs, Trace trace);

// The rest, as paragraphs. A line that runs along the edge of the page stands apart from the text.
std::vector<Block> read_sideways(const PageContent& page, RunIds runs, Trace trace);

}  // namespace bifolio::layout
