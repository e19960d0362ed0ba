#pragma once

#include <span>

#include "pdf/glyphs.h"

namespace bifolio::pdf {

// Marks the glyphs that a slash, a cross or a scribble cancels, and takes those strokes out of the scene's
// drawings. Annotations give the strokes in `drawn`. Returns whether some stroke runs over a passage without
// showing which of its words it means.
bool find_cross_outs(std::span<Glyph> glyphs, Scene& scene, const LoadedPage& page,
                     std::span<const Stroke> drawn);

}  // namespace bifolio::pdf
