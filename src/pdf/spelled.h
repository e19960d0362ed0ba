#pragma once

#include <vector>

#include "pdf/glyphs.h"

namespace bifolio::pdf {

// Moves the characters of a short /ActualText to where its glyphs are drawn, once and in reading order.
void place_spelled_glyphs(std::vector<Glyph>& glyphs, const Scene& scene);

}  // namespace bifolio::pdf
