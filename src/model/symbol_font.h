// Adobe's Symbol font draws Greek letters and mathematical signs for ordinary codes, in PDFs and Office
// files.
#pragma once

namespace bifolio {

// U+FFFD for a code that the font does not use.
char32_t symbol_character(char32_t code);

bool symbol_font_has(char32_t character);

}  // namespace bifolio
