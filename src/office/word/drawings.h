#pragma once

#include "office/word/story.h"

namespace bifolio::office {

// The text boxes, pictures, charts and diagrams in a drawing, whether it is DrawingML or the older VML.
Pieces read_drawing(Node drawing, const Story& story);

bool has_floating_shape(Node story);

}  // namespace bifolio::office
