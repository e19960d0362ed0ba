#pragma once

#include <string>
#include <string_view>

#include "input/file.h"

namespace bifolio::input {

// 64 lower-case hexadecimal digits.
std::string sha256(std::string_view bytes);
std::string sha256(const File& file);

}  // namespace bifolio::input
