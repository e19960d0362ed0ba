// Decides which segments of two versions are the same passage.
#pragma once

#include <stop_token>
#include <vector>

#include "query/version.h"

namespace bifolio::query {

// Segments that correspond, usually one with one. One list is empty for what has no counterpart.
struct Pairing {
  std::vector<int> before, after;
  bool moved = false;
  // The unchanged segments around it in each version; `Segment::kNone` at either end of the document.
  int old_previous = Segment::kNone, old_next = Segment::kNone;
  int new_previous = Segment::kNone, new_next = Segment::kNone;
};

// All but what is the same and in the same order. In no particular order.
std::vector<Pairing> pair_segments(const Version& before, const Version& after, const std::stop_token& stop);

}  // namespace bifolio::query
