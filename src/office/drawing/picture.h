#pragma once

#include <string>

#include "office/drawing/canvas.h"

namespace bifolio::office {

// How a picture or another graphic is shown.
struct Frame {
  float width = 0, height = 0;  // In points, or 0 when unknown.
  std::string description;
  Box shown{0, 0, 1, 1};  // What cropping leaves of a picture, in fractions of its size.
};

// From the graphic's size and its non-visual properties.
Frame frame_of(Node extent, Node properties);

// A figure and any text that is stored in it, unless the picture is a mere ornament. `id` is its
// relationship.
Pieces read_picture(std::string_view id, const Frame& frame, const Canvas& canvas);
Pieces read_picture(Node blip, Frame frame, const Canvas& canvas);

// A figure with nothing for OCR to read. Among running heads it is not worth a block.
inline bool is_ornament(const Piece& piece) {
  return piece.block.kind == BlockKind::figure && piece.picture.empty();
}

}  // namespace bifolio::office
