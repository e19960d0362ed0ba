#pragma once

#include "layout/math/scanned/symbol.h"

namespace bifolio::layout {

// Tells the bars of fractions and roots from dashes, joins the pieces of worn ones, and fits each radical to
// its bar. The symbols come from left to right.
void mend_bars(Symbols& symbols, float em);

}  // namespace bifolio::layout
