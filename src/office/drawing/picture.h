#pragma once

#include <string>

#include "office/drawing/canvas.h"

namespace bifolio::office {

// How a picture or another graphic is shown.
struct Frame {
  float width = 0, height = 0;  // In points, or 0 when unknown.
  std::string description;
};

// From the graphic's size and its non-visual properties.
Frame frame_of(Node extent, Node properties);

// A figure and any text that is stored in it, unless the picture is a mere ornament. `id` is its
// relationship.
Pieces read_picture(std::string_view id, const Frame& frame, const Canvas& canvas);
Pieces read_picture(Node blip, const Frame& frame, const Canvas& canvas);

}  // namespace bifolio::office
