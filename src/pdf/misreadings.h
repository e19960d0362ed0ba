#pragma once

#include <string_view>

namespace bifolio::pdf {

// Whether a page's words, which spaces divide, show that the OCR which made them was poor.
bool seems_misread(std::string_view text);

}  // namespace bifolio::pdf
