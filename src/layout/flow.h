#pragma once

#include <vector>

#include "layout/analysis/analysis.h"
#include "layout/order/arrange.h"

namespace bifolio::layout {

// Reads the lines that no claim holds as paragraphs, column by column, around the claims that take room.
PageParts read_flowing_text(PageAnalysis& analysis, std::vector<Claim> claims);

}  // namespace bifolio::layout
