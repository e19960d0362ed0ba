#pragma once

#include <optional>
#include <vector>

#include "tools/nextpdf/remote.h"

namespace bifolio::tools {

// The eight `nextpdf_*` tools.
std::vector<Tool> nextpdf_tools(const std::optional<nextpdf::Remote>& remote);

}  // namespace bifolio::tools
