#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/nextpdf/remote.h"
#include "tools/tool.h"

namespace bifolio::tools {

inline const std::vector<std::string> kFamilies = {"all", "native", "ocr", "nextpdf"};

// The tools of these families, always in the same order.
std::vector<Tool> catalogue(std::span<const std::string> families,
                            const std::optional<nextpdf::Remote>& remote);

}  // namespace bifolio::tools
