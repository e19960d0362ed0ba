#pragma once

#include <vector>

#include "layout/analysis/analysis.h"

namespace bifolio::layout {

// Settles what on a page is a table, a figure or a formula; the rest is prose. `sideways` are the runs that
// do not advance to the right, and lose those that are claimed. `outer_caption` is that of a page which is a
// picture.
std::vector<Claim> resolve(const PageAnalysis& analysis, std::vector<int>& sideways, Caption outer_caption);

}  // namespace bifolio::layout
