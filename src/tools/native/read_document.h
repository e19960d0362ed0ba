#pragma once

#include "tools/tool.h"

namespace bifolio::tools {

Tool read_document_tool();

}  // namespace bifolio::tools
