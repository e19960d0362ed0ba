#pragma once

#include <span>
#include <vector>

#include "pdf/glyphs.h"

namespace bifolio::pdf {

// A run, with what is needed to judge whether it shows and whether it can be trusted. Its `font` indexes
// `Scene::typefaces`, and its `tag` holds its marked-content id.
struct Word {
  Run run;
  std::span<const Glyph> glyphs;
  bool thickened = false, slanted = false;  // Bold or italic by how it is drawn, not by its font.
};

// Divides glyphs at spaces, and at each change of font, size, baseline, colour, strike, link or tag. In a
// math font every glyph stands alone.
std::vector<Word> form_words(std::span<const Glyph> glyphs, const Scene& scene);

// Erases words, and judges anew the spaces between those that become neighbours.
void erase_words(std::vector<Word>& words, const std::vector<bool>& doomed);

// Around type of this size between two places on a baseline.
Box type_box(float begin, float end, float baseline, float size);

}  // namespace bifolio::pdf
