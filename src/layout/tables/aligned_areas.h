#pragma once

#include <vector>

#include "layout/tables/sheet.h"

namespace bifolio::layout::tables {

// The areas in which line after line has gaps in the same places.
std::vector<Area> find_aligned_areas(const Sheet& sheet);

}  // namespace bifolio::layout::tables
