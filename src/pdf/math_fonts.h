// The fonts that mathematics is set in. Many give their glyphs no names that Unicode knows, or the names of
// other characters, so each is known by its own name.
#pragma once

#include <string_view>

namespace bifolio::pdf {

// In each table a space stands for a glyph that has no character.
struct MathEncoding {
  std::u32string_view by_code;         // For glyphs that the PDF does not map.
  std::u32string_view claimed, meant;  // What a map wrongly says, and the truth at the same place.
  bool is_in_text = false;             // A publisher's font for the Greek letters and signs of running text.

  // The character that a glyph shows, or U+FFFD. 0 where there is no reason to doubt its map.
  char32_t character(char32_t code, bool mapped) const;
};

// Both take a name in lower case, without a subset prefix. Null for a font whose encoding is not known.
const MathEncoding* math_encoding_of(std::string_view name);
bool is_math_font(std::string_view name);

// The one character whose name these letters spell, as "ffi" does; otherwise 0.
char32_t ligature_of(std::u32string_view letters);

// Whether a math font draws the character in several sizes: big operators, delimiters and their pieces,
// radicals and wide accents. Only the ink of such a glyph tells what it covers.
bool is_stretchy(char32_t c);

}  // namespace bifolio::pdf
