#pragma once

#include <string_view>
#include <vector>

#include "model/notice.h"
#include "vision/text_line.h"

namespace bifolio::vision {

// Removes the lines whose reading is more likely nonsense than text. The notices say what went, with
// `advice` on other scripts, and which of the rest are unsure.
std::vector<Notice> drop_low_confidence(std::vector<TextLine>& lines, std::string_view advice);

}  // namespace bifolio::vision
