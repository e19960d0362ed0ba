#pragma once

#include <span>

#include "layout/lines.h"

namespace bifolio::layout {

// Raises the grade of prose of the lines that their neighbours show to be running text.
void grade_prose(std::span<TextLine> lines);

}  // namespace bifolio::layout
