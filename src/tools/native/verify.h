#pragma once

#include <string>
#include <string_view>

#include "tools/tool.h"

namespace bifolio::tools {

struct Verdict {
  bool exact = false;
  std::string text;  // Begins with EXACT, DIFFERS, NOT FOUND or INCOMPLETE.
};

Verdict verify(const input::Source& source, std::string_view quote, const engine::ReadOptions& options,
               const Context& context);

Tool verify_quote_tool();

}  // namespace bifolio::tools
