#pragma once

#include <vector>

#include "layout/paragraphs/leading.h"

namespace bifolio::layout {

// Divides a passage into paragraphs, list items and code, and appends them to `blocks`.
void read_passage(const PageContent& page, const Passage& passage, const Leading& leading,
                  std::vector<Block>& blocks);

}  // namespace bifolio::layout
