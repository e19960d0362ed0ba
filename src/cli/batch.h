// Which files a `read` covers, and where their results go.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "input/source_resolver.h"

namespace bifolio::cli {

struct BatchItem {
  std::string source;
  std::string label;             // The source as it may be shown.
  std::filesystem::path target;  // Empty when the result goes to standard output.
  std::string problem;           // Why it cannot be read, when the listing already knows.
};

// Expands folders. With an `out` folder, gives each file its target there, and fails with `bad_argument` if
// two files would share one or if one would replace an input.
std::vector<BatchItem> plan_batch(const std::vector<std::string>& sources, const std::filesystem::path& out,
                                  std::string_view extension, const input::SourceResolver& resolver);

}  // namespace bifolio::cli
