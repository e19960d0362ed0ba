// What a glyph stands for, where the PDF says nothing or says it in a form that no reader wants.
#pragma once

#include <cstdint>
#include <string>

#include "pdf/math_fonts.h"

namespace bifolio::pdf {

// The fonts whose character codes are known without a map.
enum class Repertoire : std::uint8_t { text, symbol, dingbats, math };

// The character for `code`, which is Unicode if `mapped` and otherwise the font's own code. U+FFFD where it
// cannot be known, and 0 for a glyph that says nothing.
char32_t resolve_character(char32_t code, bool mapped, Repertoire repertoire, const MathEncoding* encoding);

// Appends the character, as plain letters if it is a ligature or a positional form.
void append_plain(std::string& text, char32_t c);

// The combining form of an accent that is drawn as a glyph of its own, or 0.
char32_t combining_accent(char32_t c);
// The one character for a letter with a combining accent, or 0.
char32_t with_accent(char32_t letter, char32_t accent);

bool is_combining(char32_t c);

}  // namespace bifolio::pdf
