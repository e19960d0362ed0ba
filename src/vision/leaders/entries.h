#pragma once

#include <span>

#include "model/page_content.h"
#include "vision/leaders/dots.h"

namespace bifolio::vision {

// Adds a run of dots after each line that one of the leaders starts from, on a page that was read without
// them.
void restore_leaders(std::span<const Leader> leaders, PageContent& page);

}  // namespace bifolio::vision
