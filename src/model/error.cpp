#include "model/error.h"

#include <array>
#include <new>
#include <utility>

namespace bifolio {

std::string_view name_of(ErrorCode code) {
  constexpr std::array kNames{"bad_argument", "not_found", "forbidden", "unsupported", "damaged",
                              "password",     "too_large", "network",   "unavailable", "timeout",
                              "cancelled",    "crashed",   "io",        "internal"};
  return kNames.at(std::to_underlying(code));
}

Error as_error(const std::exception& exception) {
  if (const auto* error = dynamic_cast<const Error*>(&exception)) return *error;
  if (dynamic_cast<const std::bad_alloc*>(&exception))
    return {ErrorCode::too_large, "it needs more memory than the limit allows"};
  return {ErrorCode::internal, exception.what()};
}

}  // namespace bifolio
