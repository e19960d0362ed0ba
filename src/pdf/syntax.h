// PDF's syntax, read in place: a value is the stretch of the file that spells it.
#pragma once

#include <optional>
#include <string_view>

namespace bifolio::pdf {

// Removes the first word, number, name, string or bracket from `text`, and returns it. Empty at the end.
std::string_view take_token(std::string_view& text);

// The same for a whole value, such as an array with all that is in it, or the reference `12 0 R`.
std::string_view take_value(std::string_view& text);

std::optional<std::size_t> to_integer(std::string_view token);

}  // namespace bifolio::pdf
