// Pieces that stand apart from their line, and would be taken for columns of their own.
#pragma once

#include <vector>

#include "layout/analysis/analysis.h"

namespace bifolio::layout {

// Joins bullets and numbers to the text that they open, so that the tab between them is not taken for a
// gutter.
void attach_markers(const PageAnalysis& analysis, std::vector<TextLine>& pieces);

// Puts each drop cap at the start of its first line, and widens the lines beside it back to the margin.
void attach_drop_caps(const PageAnalysis& analysis, std::vector<TextLine>& pieces);

}  // namespace bifolio::layout
