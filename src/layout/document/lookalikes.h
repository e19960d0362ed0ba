// Much that stands out is no heading, and shows it by its role.
#pragma once

#include <vector>

#include "layout/document/body.h"

namespace bifolio::layout {

// It ends in a page number, after a row of dots or a wide gap.
bool is_contents_entry(const Block& block);

// Removes the lookalikes from `found`, the ascending indexes of the page's blocks that stand out.
void drop_lookalikes(const Page& page, const Body& body, std::vector<int>& found);

}  // namespace bifolio::layout
