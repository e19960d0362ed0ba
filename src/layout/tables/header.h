// Where a table's header ends, and whether it is one.
#pragma once

#include "layout/tables/draft.h"

namespace bifolio::layout::tables {

// How many of the draft's first lines stand where headings would. `bands` are its lines, cut at rules.
std::size_t count_heading_lines(const PageContent& page, const Draft& draft, std::span<const Row> bands);

// How many rows of a draft with cells are its header: none, if they look like the rest.
int count_header_rows(const Sheet& sheet, const Draft& draft);

}  // namespace bifolio::layout::tables
