// Text is drawn twice to look bold, to cast a shadow, or to show in two clips. It is read once.
#pragma once

#include <span>
#include <vector>

#include "pdf/words.h"

namespace bifolio::pdf {

// PDFium keeps the first of two like objects on a line, though the second may be the one that shows. This
// gives the first the looks of both.
void merge_twins(Scene& scene, std::span<const Glyph> glyphs);

// Of the same word at the same place, keeps the first, as the last one looks.
void drop_repeated_words(std::vector<Word>& words, const Scene& scene);

}  // namespace bifolio::pdf
