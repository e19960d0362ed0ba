#pragma once

#include "layout/document/body.h"

namespace bifolio::layout {

struct Prominence {
  bool stands_out = false;
  std::string_view rule;
};

// Whether a block is short, and stands out from the body as a heading does. `next` is the block that it would
// head, or the block itself at the end of the page.
Prominence judge_prominence(const Block& block, const Block& next, const Body& body);

bool is_set_alike(const Typography& a, const Typography& b, const Tolerances& tolerances);

}  // namespace bifolio::layout
