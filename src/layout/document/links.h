#pragma once

#include "layout/document/body.h"

namespace bifolio::layout {

// A list that opens the page goes on at the depth of the items that stand as far in at the end of `previous`.
void resume_list(Page& page, const Page& previous);

// Marks the blocks of the page that carry on from another column, or from `previous`, which may be null.
void link_blocks(Page& page, const Page* previous, const Body& body);

}  // namespace bifolio::layout
