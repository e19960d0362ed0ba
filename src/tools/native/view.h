#pragma once

#include <string>

#include "tools/tool.h"

namespace bifolio::tools {

struct ViewRequest {
  std::string at;  // A page, or anything on one; empty for the first.
  bool boxes = false;
  engine::ReadOptions reading;  // How to find the blocks, where the request needs them.
  engine::ViewOptions picture;  // Its size and its bound in bytes; the rest is filled in.
};

struct View {
  EncodedImage image;
  std::string caption;  // What the picture shows.
};

View view(const input::Source& source, ViewRequest request, const Context& context);

Tool view_page_tool();

}  // namespace bifolio::tools
