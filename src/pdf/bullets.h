#pragma once

#include <span>

#include "pdf/glyphs.h"

namespace bifolio::pdf {

// A font of signs may call its bullet by a letter's name. Such a font shows by its use: it gives the page one
// character, and only to open lines.
void find_lettered_bullets(std::span<Glyph> glyphs, const Scene& scene);

}  // namespace bifolio::pdf
