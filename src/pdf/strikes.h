#pragma once

#include <span>

#include "pdf/glyphs.h"

namespace bifolio::pdf {

// Marks the glyphs that a line is drawn through, and takes those lines out of the scene's rules. A StrikeOut
// annotation gives its `areas` instead, and an annotation that is a level line gives one of `drawn`.
void find_strikes(std::span<Glyph> glyphs, Scene& scene, const LoadedPage& page, std::span<const Box> areas,
                  std::span<const Rule> drawn);

}  // namespace bifolio::pdf
