// Where a table's header ends, and whether it is one.
#pragma once

#include "layout/tables/candidate.h"

namespace bifolio::layout::tables {

// How many of the candidate's first lines stand where headings would. `bands` are its lines, cut at rules.
std::size_t count_heading_lines(const PageContent& page, const TableCandidate& candidate,
                                std::span<const Row> bands);

// How many rows of a candidate with cells are its header: none, if they look like the rest.
int count_header_rows(const TablePage& page, const TableCandidate& candidate);

}  // namespace bifolio::layout::tables
