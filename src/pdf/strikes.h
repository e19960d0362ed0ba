#pragma once

#include <optional>
#include <span>

#include "pdf/annotations.h"

namespace bifolio::pdf {

// Marks the glyphs that a line or an annotation strikes or crosses out, and takes those lines out of the
// scene. Gives a notice if a stroke may cancel words, but does not show which.
std::optional<Notice> find_strikes(std::span<Glyph> glyphs, Scene& scene, const LoadedPage& page,
                                   const Annotations& annotations);

}  // namespace bifolio::pdf
