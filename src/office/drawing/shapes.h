#pragma once

#include "office/drawing/canvas.h"

namespace bifolio::office {

// The shapes in a slide's tree, a group or a sheet's anchor, in reading order.
Pieces read_shapes(Node group, const Canvas& canvas);

// What marks a shape as filling a place that the slide's layout has for it, if it does.
Node placeholder_of(Node shape);

}  // namespace bifolio::office
