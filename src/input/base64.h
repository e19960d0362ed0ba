#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bifolio::input {

std::string to_base64(std::string_view bytes);

// Takes the standard alphabet, with any white space and with or without padding.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace bifolio::input
