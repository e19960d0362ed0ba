// The rows of short blocks in the top or bottom margin of a page, from its edge inward.
#pragma once

#include <cmath>
#include <vector>

#include "layout/document/body.h"

namespace bifolio::layout {

enum class Edge : bool { top, bottom };

struct MarginRow {
  Edge edge = Edge::top;
  std::vector<int> blocks;
  float clearance = INFINITY;  // To whatever comes next, going inward.
  float reach = -INFINITY;     // From the edge to its inner side.
};

// From the edge of the block's sheet.
float depth_of(const Block& block, Edge edge);

// Among the scanned blocks, or among the others.
std::vector<MarginRow> margin_rows(const Page& page, Edge edge, bool scanned);

}  // namespace bifolio::layout
