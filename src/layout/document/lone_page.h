#pragma once

#include "model/document.h"

namespace bifolio::layout {

// Labels the furniture of a page that has no others to be compared with: its number, and slight text that
// stands alone near an edge of `frame`.
void label_lone_page(Page& page, const Box& frame, bool scanned);

}  // namespace bifolio::layout
