#pragma once

#include <vector>

#include "layout/tags/tree.h"

namespace bifolio::layout::tags {

// The table with its caption, or the blocks in its cells if it only arranges the page.
std::vector<Claim> read_table(const PageContent& page, const Element& table);

}  // namespace bifolio::layout::tags
