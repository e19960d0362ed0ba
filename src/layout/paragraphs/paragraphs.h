#pragma once

#include <vector>

#include "layout/analysis/analysis.h"
#include "layout/paragraphs/leading.h"

namespace bifolio::layout {

// Divides a passage into paragraphs and listings, and appends them to `blocks`.
void read_passage(const PageAnalysis& analysis, const Passage& passage, const Leading& leading,
                  std::vector<Block>& blocks);

}  // namespace bifolio::layout
