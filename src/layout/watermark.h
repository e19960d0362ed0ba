#pragma once

#include <vector>

#include "layout/claim.h"

namespace bifolio::layout {

// Removes and returns the runs that slant across the page, and that are no part of its text.
std::vector<int> take_watermark(const PageContent& page, std::vector<int>& runs);

}  // namespace bifolio::layout
