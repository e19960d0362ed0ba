// The straight lines that could divide a table: rules, and the edges of shaded areas.
#pragma once

#include <span>
#include <vector>

#include "layout/analysis/analysis.h"

namespace bifolio::layout::tables {

constexpr std::uint32_t kPaper = 0xFFFFFF;

// Lies at `at` on one axis, and runs from `from` to `to` along the other.
struct Stroke {
  float at = 0, from = 0, to = 0;

  float length() const { return to - from; }
};

// Each list is sorted by `at`.
struct Strokes {
  std::vector<Stroke> horizontal, vertical;
};

// Producers draw one border in many pieces; here they are whole. `typed` are rules made of characters.
Strokes find_strokes(const PageAnalysis& analysis, std::span<const Box> typed);

// The strokes whose `at` lies between `low` and `high`.
std::span<const Stroke> between(std::span<const Stroke> strokes, float low, float high);

// The strokes that reach into the box or lie along its edge.
Strokes strokes_in(const Strokes& strokes, const Box& box, float em);

}  // namespace bifolio::layout::tables
