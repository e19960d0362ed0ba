#pragma once

#include "layout/document/body.h"

namespace bifolio::layout {

// Whether a block is short, and stands out from the body as a heading does. `next` is the block that it would
// head, or the block itself at the end of the page.
bool stands_out(const Block& block, const Block& next, const Body& body);

bool is_set_alike(const Typography& a, const Typography& b, bool scanned);

}  // namespace bifolio::layout
