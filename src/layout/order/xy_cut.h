#pragma once

#include <vector>

#include "layout/analysis/gutters.h"
#include "layout/rules.h"

namespace bifolio::layout {

// Items that are read from top to bottom with no column beside them.
struct Flow {
  std::vector<int> items;  // Their ids.
  Box column;              // Shared by the flows that other columns interrupt.
  std::string_view rule;   // That made it a column; empty if it is the whole page.
};

// Divides the items into flows, in reading order. `em` is the size of the body text.
std::vector<Flow> cut_into_flows(std::vector<Item> items, float em, Trace trace);

}  // namespace bifolio::layout
