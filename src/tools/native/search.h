#pragma once

#include <string>
#include <vector>

#include "tools/tool.h"

namespace bifolio::tools {

struct SearchRequest {
  static constexpr int kDefaultLimit = 10;

  std::string query;
  std::vector<std::string> sources;  // Files and folders.
  std::size_t limit = kDefaultLimit;
  std::size_t max_tokens = 0;  // 0 is no bound.
  std::string cursor;
  engine::ReadOptions options;
};

// A file that cannot be read is named in the result, unless it is the only one: then this fails.
std::string search_sources(const SearchRequest& request, const Context& context);

Tool search_documents_tool();

}  // namespace bifolio::tools
