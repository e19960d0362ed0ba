#pragma once

#include <span>
#include <vector>

#include "pdf/words.h"

namespace bifolio::pdf {

// Sorts each line that holds Arabic or Hebrew from left to right, and divides it where the direction
// changes. Takes the spaces out. False if there is no such line.
bool sort_right_to_left_lines(std::vector<Glyph>& glyphs, const Scene& scene);

// Spells the right-to-left words of those lines in reading order. The words themselves stay as displayed.
void spell_right_to_left_words(std::span<Word> words);

}  // namespace bifolio::pdf
