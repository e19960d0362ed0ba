#pragma once

#include <vector>

#include "layout/tables/table_page.h"

namespace bifolio::layout::tables {

// The areas that grids and stacks of horizontal rules mark out, in the order in which to try them.
std::vector<Area> find_ruled_areas(const TablePage& page);

}  // namespace bifolio::layout::tables
