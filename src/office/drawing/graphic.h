#pragma once

#include "office/drawing/canvas.h"
#include "office/drawing/picture.h"

namespace bifolio::office {

// What a frame holds, when that is no shape: a table, a chart, a SmartArt diagram or a picture.
Pieces read_graphic(Node data, const Frame& frame, const Canvas& canvas);

// An object of another program, such as an old equation, shows only as its picture.
void note_embedded_object(std::string_view program, Draft& draft);

}  // namespace bifolio::office
