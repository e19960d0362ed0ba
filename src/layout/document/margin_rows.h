// Furniture is peeled from the edge of the page inward, row by row, and the first row that is not furniture
// ends it.
#pragma once

#include <cmath>
#include <vector>

#include "layout/document/body.h"

namespace bifolio::layout {

constexpr float kClearance = 0.9f;  // Ems of white between furniture and text.
// Against the body. Furniture is seldom larger, as a title is, and is often smaller.
constexpr float kLargerType = 1.12f, kSmallerType = 0.95f;

enum class Edge : bool { top, bottom };

struct MarginRow {
  std::vector<int> blocks;
  float clearance = INFINITY;  // To whatever comes next, going inward.
  float reach = -INFINITY;     // From the edge to its inner side.
};

float depth_of(const Box& box, const Box& frame, Edge edge);

// The rows of short blocks in one margin, among the scanned blocks or among the others.
std::vector<MarginRow> margin_rows(const Page& page, const Box& frame, Edge edge, bool scanned);

bool holds_page_number(const Page& page, const MarginRow& row, float em);

void make_furniture(Block& block, Edge edge);

}  // namespace bifolio::layout
