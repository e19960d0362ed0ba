// Quotations come as they were copied: out of Bifolio's own Markdown, or within quotation marks.
#pragma once

#include <string>
#include <string_view>

namespace bifolio::query {

// Takes out only the syntax that Bifolio writes, and never a sign or a digit. A superscript number becomes
// "^2".
std::string without_markdown(std::string_view text);

std::string_view without_quotation_marks(std::string_view text);

}  // namespace bifolio::query
