#pragma once

#include <span>

#include "pdf/glyphs.h"

namespace bifolio::pdf {

// Gives upright Chinese and Japanese characters that follow each other down a column a downward axis.
void turn_vertical_columns(std::span<Glyph> glyphs, const Scene& scene);

}  // namespace bifolio::pdf
