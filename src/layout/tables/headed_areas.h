#pragma once

#include <vector>

#include "layout/tables/sheet.h"

namespace bifolio::layout::tables {

// The areas under a line of headings that a rule underlines, for as long as text keeps to their columns.
// Nothing else gives away a table whose cells are long enough to pass for paragraphs.
std::vector<Area> find_headed_areas(const Sheet& sheet);

}  // namespace bifolio::layout::tables
