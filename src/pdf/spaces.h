#pragma once

#include <span>

#include "pdf/glyphs.h"

namespace bifolio::pdf {

// In ems. Tight justification leaves 0.17, and kerning adds less than 0.1.
constexpr float kWordGap = 0.15F;

// Whether `next` lies on the line of `previous`, or is a super- or subscript to it.
bool share_line(const Glyph& previous, const Glyph& next, float size);

// Sets `spaced` on the glyphs that start a word.
void find_spaces(std::span<Glyph> glyphs, const Scene& scene);

}  // namespace bifolio::pdf
