#pragma once

#include "model/document.h"

namespace bifolio::layout {

// Adds a notice for each kind of block that may be wrong. The blocks have their final numbers.
void add_doubts(Page& page);

}  // namespace bifolio::layout
