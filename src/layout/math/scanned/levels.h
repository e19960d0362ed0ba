#pragma once

#include "layout/math/scanned/symbol.h"

namespace bifolio::layout {

// The classifier sees one symbol at a time, and may err in its size. The baselines of its neighbours tell
// better what is a script. The symbols come from left to right.
void settle_levels(Symbols& symbols, float em);

}  // namespace bifolio::layout
