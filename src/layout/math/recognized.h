#pragma once

#include <vector>

#include "layout/analysis/analysis.h"

namespace bifolio::layout {

// The formulas that were found in pixels. Their text is TeX only where a formula model has read them.
std::vector<Claim> find_recognized_formulas(const PageAnalysis& analysis);

}  // namespace bifolio::layout
