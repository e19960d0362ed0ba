#pragma once

#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "model/unicode.h"

namespace bifolio::http {

// The items between separators, trimmed, empty ones included.
inline std::vector<std::string> split(std::string_view list, char separator) {
  std::vector<std::string> items;
  for (const auto item : std::views::split(list, separator))
    items.emplace_back(trimmed(std::string_view(item)));
  return items;
}

}  // namespace bifolio::http
