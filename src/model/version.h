#pragma once

#include <string_view>

namespace bifolio {

std::string_view version();

}  // namespace bifolio
