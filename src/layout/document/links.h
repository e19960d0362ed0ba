#pragma once

#include "layout/document/body.h"

namespace bifolio::layout {

// Marks the blocks of the page that carry on from another column, or from `previous`, which may be null.
void link_blocks(Page& page, const Page* previous, const Body& body);

}  // namespace bifolio::layout
