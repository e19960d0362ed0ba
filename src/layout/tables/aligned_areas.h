#pragma once

#include <vector>

#include "layout/tables/table_page.h"

namespace bifolio::layout::tables {

// The areas in which line after line has gaps in the same places.
std::vector<Area> find_aligned_areas(const TablePage& page);

// The same under each of the bold headings that divide `box`, as they divide a form. None if it has none.
std::vector<Area> find_sections(const TablePage& page, const Box& box);

}  // namespace bifolio::layout::tables
