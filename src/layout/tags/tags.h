#pragma once

#include <vector>

#include "layout/claim.h"

namespace bifolio::layout {

// The blocks that the page's tags describe, in the author's order, with origin `tags`. Empty where the tags
// do not cover the page or disagree with it. Runs that are left over are laid out from geometry.
std::vector<Claim> read_tags(const PageContent& page, RunIds runs);

}  // namespace bifolio::layout
