#pragma once

#include <stop_token>

#include "model/error.h"

namespace bifolio::query {

inline void fail_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) fail(ErrorCode::cancelled, "cancelled");
}

}  // namespace bifolio::query
