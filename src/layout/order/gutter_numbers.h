#pragma once

#include <vector>

#include "model/page_content.h"

namespace bifolio::layout {

// Removes from `runs` the numbers that count every fifth line, as a patent has them between its columns or
// in its left margin. They stand so near the text that they would join its lines and close the gutter.
std::vector<int> take_gutter_numbers(const PageContent& page, std::vector<int>& runs);

}  // namespace bifolio::layout
