#pragma once

#include <vector>

#include "pdf/glyphs.h"

namespace bifolio::pdf {

// Where several objects draw parts of one line over each other, gives each glyph once and in its place.
void merge_overprints(std::vector<Glyph>& glyphs, Scene& scene);

}  // namespace bifolio::pdf
