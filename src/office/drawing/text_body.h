#pragma once

#include <vector>

#include "office/drawing/canvas.h"

namespace bifolio::office {

// The paragraphs and list items in a shape. `list_styles` are those that it inherits, the nearest first.
Pieces read_text_body(Node body, const Canvas& canvas, std::vector<Node> list_styles = {});

// The same as lines of one text.
Text read_lines(Node body, const Canvas& canvas, std::vector<Node> list_styles = {});

}  // namespace bifolio::office
