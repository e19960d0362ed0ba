// Text in the margins is set aside before columns are sought: a running head has a gap in its middle too.
#pragma once

#include <vector>

#include "layout/analysis/analysis.h"

namespace bifolio::layout {

struct Margins {
  std::vector<TextLine> top, bottom;  // Whether these are running heads is settled later.
  std::vector<int> numbering;         // The runs that count the lines of a draft or a listing.
  std::vector<int> tabs;              // Those of a thumb index.
};

// Removes them from `pieces`.
Margins take_margins(const PageAnalysis& analysis, std::vector<TextLine>& pieces);

}  // namespace bifolio::layout
