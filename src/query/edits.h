// The words or cells that differ between two versions of the same passage.
#pragma once

#include <span>
#include <vector>

#include "query/version.h"

namespace bifolio::query {

struct Wording {
  Text text;  // Empty on the side that has nothing.
  render::Part part;
  int row = Segment::kNone, column = Segment::kNone;  // In the part's table.
};

// The text, cited at this byte of the segment.
Wording wording_at(const Segment& segment, std::size_t offset, Text text);

struct Edit {
  Wording before, after;
  Text lead, trail;  // A few words that both sides have around it; empty at the ends of the passage.
  Text column_title;
  bool follows = false;  // The lead is all that lies between the edit before and this one.
};

// Neither list is empty. Where lines break, and so where words are hyphenated, makes no edit.
std::vector<Edit> edits_between(const Version& before, std::span<const int> old_segments,
                                const Version& after, std::span<const int> new_segments);

}  // namespace bifolio::query
