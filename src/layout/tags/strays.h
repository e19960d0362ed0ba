#pragma once

#include <vector>

#include "layout/claim.h"

namespace bifolio::layout::tags {

// The tag of every run of the page. Browsers leave generated text, such as the numbers of a list, untagged in
// the middle of tagged lines; such a run takes the tag of its neighbour.
std::vector<int> adopt_strays(const PageContent& page, RunIds runs);

}  // namespace bifolio::layout::tags
