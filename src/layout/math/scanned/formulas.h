#pragma once

#include <vector>

#include "layout/math/scanned/transcribe.h"

namespace bifolio::layout {

bool has_scanned_symbols(const PageContent& page);

// Puts TeX in the place of the scanned symbols, and of what the line recogniser made of them. A displayed
// formula becomes a region, and one in a line of text a single scanned run in a math font. Symbols that make
// no formula go, and the recogniser's reading stands.
std::vector<ScannedFormula> settle_scanned_formulas(PageContent& page);

}  // namespace bifolio::layout
