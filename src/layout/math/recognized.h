#pragma once

#include <vector>

#include "layout/claim.h"

namespace bifolio::layout {

// The formulas that were found in pixels. Their text is TeX only where a formula model has read them.
std::vector<Claim> claim_formula_regions(const PageContent& page, RunIds runs);

}  // namespace bifolio::layout
