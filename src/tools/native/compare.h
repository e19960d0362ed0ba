#pragma once

#include <string>

#include "tools/tool.h"

namespace bifolio::tools {

struct CompareRequest {
  std::string original, modified;
  std::size_t max_tokens = 0;  // 0 is no bound.
  std::string cursor;
  engine::ReadOptions options;
};

std::string compare_sources(const CompareRequest& request, const Context& context);

Tool compare_documents_tool();

}  // namespace bifolio::tools
