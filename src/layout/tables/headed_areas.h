#pragma once

#include <vector>

#include "layout/tables/table_page.h"

namespace bifolio::layout::tables {

// The areas under a line of headings that a rule underlines, for as long as text keeps to their columns.
// Nothing else gives away a table whose cells are long enough to pass for paragraphs.
std::vector<Area> find_headed_areas(const TablePage& page);

}  // namespace bifolio::layout::tables
