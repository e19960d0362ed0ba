#pragma once

#include <vector>

#include "layout/tables/table_page.h"

namespace bifolio::layout::tables {

// The areas in which line after line has gaps in the same places.
std::vector<Area> find_aligned_areas(const TablePage& page);

}  // namespace bifolio::layout::tables
