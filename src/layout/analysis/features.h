// What a line shows by itself: its wording, its type and how it opens.
#pragma once

#include <span>
#include <vector>

#include "layout/lines.h"

namespace bifolio::layout {

// Small shapes that may be bullets, since browsers draw those instead of typing them. From top to bottom.
std::vector<Box> find_dots(const PageContent& page);

// Sets the features of the line. Its grade of prose is at most `wide`, since the others need its neighbours.
void set_features(const PageContent& page, std::span<const Box> dots, bool right_to_left, TextLine& line);

}  // namespace bifolio::layout
