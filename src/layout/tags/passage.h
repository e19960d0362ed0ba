#pragma once

#include <vector>

#include "layout/claim.h"

namespace bifolio::layout::tags {

// The text of one element, up to where another block interrupts it.
struct Passage {
  BlockKind kind = BlockKind::paragraph;
  int level = 0;
  std::vector<int> runs;   // In the author's order.
  std::vector<int> label;  // Those of them that are a list item's or a note's label.
  bool started_earlier = false;
  Box column;  // Around the widest text before it.
};

// Usually one block, but one for each column that the passage runs through and each paragraph that it holds.
std::vector<Claim> blocks_of(const PageContent& page, const Passage& passage);

}  // namespace bifolio::layout::tags
