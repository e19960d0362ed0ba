#pragma once

#include <vector>

#include "model/page_content.h"

namespace bifolio::vision {

// For each run, whether the line recogniser's reading is to stand: that of a word, or of an item's number.
std::vector<bool> find_prose(const PageContent& page);

}  // namespace bifolio::vision
