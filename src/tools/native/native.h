#pragma once

#include <vector>

#include "tools/tool.h"

namespace bifolio::tools {

// read_document, search_documents, verify_quote, compare_documents and view_page.
std::vector<Tool> native_tools();

}  // namespace bifolio::tools
