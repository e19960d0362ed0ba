#pragma once

#include <vector>

#include "model/document.h"
#include "model/page_content.h"

namespace bifolio::layout {

// Labels the notes at the foot of each column. Each moves to just after the paragraph or list that calls it,
// or else to the end of the text. `blocks` are in reading order, and `em` is the size of the body text.
void label_footnotes(std::vector<Block>& blocks, const PageContent& page, float em);

}  // namespace bifolio::layout
