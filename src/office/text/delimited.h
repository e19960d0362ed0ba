#pragma once

#include <optional>
#include <string_view>

#include "office/draft.h"

namespace bifolio::office {

// The separator that divides the text into the most regular table. `extension` decides how much proof it
// takes: a file named .csv or .tsv always has one, and any other only if it is plainly a table.
std::optional<char> find_separator(std::string_view text, std::string_view extension);

void read_delimited(std::string_view text, char separator, Draft& draft);

}  // namespace bifolio::office
