// Reading with no budget, as the command line does.
#pragma once

#include <string>
#include <vector>

#include "query/format.h"
#include "tools/tool.h"

namespace bifolio::tools {

inline const std::vector<std::string> kTableStyleNames{"auto", "pipe", "html"};
render::TableStyle table_style_named(std::string_view name);

struct ReadRequest {
  std::string at;  // Any anchor; empty for everything.
  query::Format format = query::Format::markdown;
  render::TableStyle tables = render::TableStyle::automatic;
  engine::ReadOptions options;  // Its `pages` come from the anchor.
};

struct Rendition {
  std::string text;
  // All that concern it, each naming its pages. Where `query::holds_notices`, the text has them too.
  std::vector<Notice> notices;
};

Rendition read_whole(const input::Source& source, const ReadRequest& request, const Context& context);

}  // namespace bifolio::tools
