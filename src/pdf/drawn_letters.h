#pragma once

#include <span>
#include <vector>

#include "pdf/scene.h"

namespace bifolio::pdf {

// The lines of text that were converted to outlines, if there is more of it than a logo or a chart's labels.
std::vector<Unread> find_drawn_letters(std::span<const Outline> outlines, bool page_has_text);

}  // namespace bifolio::pdf
