#pragma once

#include <span>

#include "pdf/glyphs.h"

namespace bifolio::pdf {

// The character whose ink alone has such a box, given in ems from the glyph's origin; a space if it has no
// ink; otherwise 0.
char32_t punctuation_shaped_like(const Box& ink);

// TeX's first text fonts have an opening quote and the dashes at these codes. The shape of the ink, at any
// scale, tells them from the signs that ASCII has there.
inline bool is_moved_in_tex(char32_t code) { return code == '\\' || code == '{' || code == '|'; }
char32_t tex_punctuation(char32_t code, const Box& ink);

// A glyph that its font does not map was read as its own code. That stands where the whole font is unmapped,
// and may yet be found garbled. Elsewhere such a glyph is a ligature, punctuation, a bullet, or U+FFFD.
void settle_unmapped_glyphs(std::span<Glyph> glyphs, const Scene& scene);

}  // namespace bifolio::pdf
