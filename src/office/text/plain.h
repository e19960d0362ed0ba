#pragma once

#include <string_view>

#include "office/draft.h"

namespace bifolio::office {

// Blank lines divide paragraphs, and form feeds divide pages.
void read_plain_text(std::string_view text, Draft& draft);

}  // namespace bifolio::office
