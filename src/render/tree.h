#pragma once

#include <vector>

#include "render/passage.h"

namespace bifolio::render {

// A heading's children are its section, and a list item's are the items below it.
struct Node {
  Part part;
  std::vector<Node> children;
};

// Every block once, running heads included, so that a walk from the top meets them in the stored order. The
// tree is at most 2 * limits::kNesting deep.
std::vector<Node> tree_of(const Document& document);

}  // namespace bifolio::render
