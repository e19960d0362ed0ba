#pragma once

#include <span>

#include "pdf/glyphs.h"

namespace bifolio::pdf {

// Keeps the signs of Indic and South-East Asian scripts with their letters. They are drawn above, below and
// behind them, which upsets PDFium's order and its guesses at spaces.
void join_syllables(std::span<Glyph> glyphs, const Scene& scene);

}  // namespace bifolio::pdf
