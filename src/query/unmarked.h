// Quotations come as they were copied: out of Bifolio's own Markdown, or within quotation marks.
#pragma once

#include <string>
#include <string_view>

#include "model/text.h"

namespace bifolio::query {

// Takes out only the syntax that Bifolio writes, and never a sign or a digit. What is raised or lowered stays
// so, and what is struck stays between its tildes.
std::string without_markdown(std::string_view text);

// What stands between two pairs of tildes is struck.
Text with_strikes(std::string_view text);

std::string_view without_quotation_marks(std::string_view text);

}  // namespace bifolio::query
