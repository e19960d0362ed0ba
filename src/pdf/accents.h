#pragma once

#include <vector>

#include "pdf/glyphs.h"

namespace bifolio::pdf {

// Puts accents that are drawn on their own, as TeX does, into their letters. One on a letter of a math font
// is left to its formula.
void join_accents(std::vector<Glyph>& glyphs, const Scene& scene);

}  // namespace bifolio::pdf
