#pragma once

#include <vector>

#include "model/page_content.h"

namespace bifolio::vision {

// The displayed formulas among a page's recognised runs.
std::vector<Region> find_formulas(const PageContent& page);

}  // namespace bifolio::vision
