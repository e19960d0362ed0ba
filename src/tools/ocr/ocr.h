#pragma once

#include <vector>

#include "tools/tool.h"

namespace bifolio::tools {

// The tools of the PaddleOCR server: recognize_text, recognize_layout and list_supported_languages.
std::vector<Tool> ocr_tools();

}  // namespace bifolio::tools
