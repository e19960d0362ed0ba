#pragma once

#include "layout/tables/table_page.h"

namespace bifolio::layout::tables {

// Whether what lies in `gap`, between two rules of one width, could be rows of a table. Running heads and
// neighbouring tables have such rules too, with captions, headings and paragraphs between them.
bool could_be_rows(const TablePage& page, const Box& gap);

// More lines of paragraphs than a header or a row's label holds.
constexpr int kColumnOfProse = 8;

}  // namespace bifolio::layout::tables
