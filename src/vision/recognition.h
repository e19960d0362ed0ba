#pragma once

#include <string>
#include <vector>

namespace bifolio::vision {

constexpr float kPossibleSpace = 0.02F;  // Below these odds, two glyphs are of one word.

struct Glyph {
  std::string text;
  float x = 0;  // Roughly its centre, in the pixels of the line's picture.
  float confidence = 0;
  float space_odds = 0;  // Of a space before it, against what was read there. 1 when a space was read.
  float step = 0;        // The network reads at most one glyph in this many pixels.

  char32_t character() const;  // The first, in the rare entry of an alphabet that has several.
  bool is_weak() const;
};

// What a recogniser saw in the picture of one line, from left to right.
struct Recognition {
  std::vector<Glyph> glyphs;

  std::string text() const;  // With the spaces that were read.
  float confidence() const;  // The glyphs' mean; 0 when there are none.
};

}  // namespace bifolio::vision
