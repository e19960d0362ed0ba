// Text in the margins is set aside before columns are sought: a running head has a gap in its middle too.
#pragma once

#include <vector>

#include "layout/lines.h"

namespace bifolio::layout {

struct Margins {
  std::vector<TextLine> top, bottom;  // Whether these are running heads is settled later.
  std::vector<int> sides;  // The runs of thumb tabs, and those that number the lines of a draft or a listing.
};

// Removes them from `pieces`.
Margins take_margins(const PageContent& page, std::vector<TextLine>& pieces, float em);

}  // namespace bifolio::layout
