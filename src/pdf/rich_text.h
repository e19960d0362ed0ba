#pragma once

#include <string>
#include <string_view>

namespace bifolio::pdf {

// The words of an annotation's rich text, which is XHTML, with a line for each paragraph.
std::string plain_text_of(std::string_view rich_text);

}  // namespace bifolio::pdf
