// What the shapes of a font's letters tell that its dictionary does not.
#pragma once

#include <span>

#include "pdf/glyphs.h"

namespace bifolio::pdf {

// Finds the bold and fixed-pitch fonts that their names do not give away, and the true size of Type 3 text.
void measure_typefaces(Scene& scene, std::span<const Alphabet> alphabets);

// Whether the glyphs cannot be the letters that the font says they are: too many rise or descend wrongly.
bool contradicts_its_letters(const Alphabet& alphabet);

}  // namespace bifolio::pdf
