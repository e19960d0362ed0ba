#pragma once

#include <span>

#include "pdf/glyphs.h"

namespace bifolio::pdf {

// A glyph that its font does not map was read as its own code. That stands where the whole font is unmapped,
// and may yet be found garbled. Elsewhere such a glyph is a ligature, a bullet, or U+FFFD.
void settle_unmapped_glyphs(std::span<Glyph> glyphs, const Scene& scene);

}  // namespace bifolio::pdf
