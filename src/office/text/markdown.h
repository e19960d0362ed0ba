#pragma once

#include <string_view>

#include "office/draft.h"

namespace bifolio::office {

// For text that comes without a name: whether it has headings or fenced code.
bool looks_like_markdown(std::string_view text);

// CommonMark, with GitHub's tables, footnotes and struck text. HTML is kept as it is written.
void read_markdown(std::string_view text, Draft& draft);

}  // namespace bifolio::office
