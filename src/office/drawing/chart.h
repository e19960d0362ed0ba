#pragma once

#include "office/drawing/canvas.h"

namespace bifolio::office {

// The titles as the block's text, and the data as its table: a row for each point, a column for each series.
Piece read_chart(const Part& part, const Canvas& canvas);

}  // namespace bifolio::office
