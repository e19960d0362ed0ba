#pragma once

#include <vector>

#include "layout/order/gutters.h"

namespace bifolio::layout {

// Items that are read from top to bottom with no column beside them.
struct Flow {
  std::vector<int> items;  // Their ids.
  Box column;              // Shared by the flows that other columns interrupt.
};

// Divides the items into flows, in reading order. `em` is the size of the body text.
std::vector<Flow> cut_into_flows(std::vector<Item> items, float em);

}  // namespace bifolio::layout
