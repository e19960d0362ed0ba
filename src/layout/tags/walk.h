#pragma once

#include <vector>

#include "layout/tags/tree.h"

namespace bifolio::layout::tags {

// The blocks inside an element, in the author's order.
std::vector<Claim> blocks_inside(const PageContent& page, const Element& element);

}  // namespace bifolio::layout::tags
