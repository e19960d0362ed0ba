#pragma once

#include <vector>

#include "model/page_content.h"

namespace bifolio::vision {

// The displayed formulas among a page's recognised lines. `em` is the size of its usual type.
std::vector<Region> find_formulas(const PageContent& page, float em);

}  // namespace bifolio::vision
