#include "tools/catalogue.h"

#include <algorithm>

#include "tools/native/native.h"
#include "tools/nextpdf/nextpdf.h"
#include "tools/ocr/ocr.h"

namespace bifolio::tools {

std::vector<Tool> catalogue(std::span<const std::string> families,
                            const std::optional<nextpdf::Remote>& remote) {
  const auto wants = [&](std::string_view family) {
    return std::ranges::contains(families, family) || std::ranges::contains(families, "all");
  };
  std::vector<Tool> tools;
  if (wants("native")) tools.append_range(native_tools());
  const std::size_t native = tools.size();
  if (wants("ocr")) tools.append_range(ocr_tools());
  if (wants("nextpdf")) tools.append_range(nextpdf_tools(remote));
  for (Tool& replaced : std::span(tools).subspan(native)) replaced.has_budget = false;
  return tools;
}

}  // namespace bifolio::tools
