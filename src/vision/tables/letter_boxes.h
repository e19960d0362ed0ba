#pragma once

#include "model/page_content.h"

namespace bifolio::vision {

// A form may have a row of small boxes with a letter in each. Makes one word of those letters, and removes
// the rules, which would pass for a table's.
void join_letter_boxes(PageContent& content, float em);

}  // namespace bifolio::vision
