#pragma once

#include <cstddef>
#include <string_view>

namespace bifolio::query {

// How many tokens a language model would make of the text, erring high, in any script.
std::size_t estimate_tokens(std::string_view text);

}  // namespace bifolio::query
