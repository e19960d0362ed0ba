// What a reader of PDFs and `layout` both need to know about the fonts that mathematics is set in.
#pragma once

#include <string_view>

namespace bifolio {

bool is_math_font(std::string_view name);

// The character at a code of one of TeX's math fonts, many of whose glyphs have names that Unicode does not
// know. 0 for any other font, and for a code that is no character.
char32_t tex_glyph(std::string_view font_name, unsigned code);

// Whether a math font draws the character in several sizes: big operators, delimiters and their pieces,
// radicals and wide accents. Only the ink of such a glyph tells what it covers.
bool is_stretchy(char32_t c);

}  // namespace bifolio
