#pragma once

#include <vector>

#include "layout/analysis/analysis.h"

namespace bifolio::layout {

// Where the lines of a scan read like a displayed formula.
std::vector<Region> find_scanned_formulas(const PageAnalysis& analysis);

}  // namespace bifolio::layout
