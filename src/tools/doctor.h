#pragma once

#include <string>
#include <vector>

#include "engine/settings.h"

namespace bifolio::tools {

struct Finding {
  enum class Status { ok, note, problem };  // A note is something optional that is absent.

  std::string subject;
  Status status = Status::ok;
  std::string detail;  // With the remedy, unless all is well.
};

// Tries each part of the installation on a small document of its own. Downloads nothing.
std::vector<Finding> examine(const engine::Settings& settings);

}  // namespace bifolio::tools
