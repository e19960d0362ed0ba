// What a font's name says about the text that is set in it.
#pragma once

#include <string>
#include <string_view>

namespace bifolio::office {

bool is_code_font(std::string_view font);

// Symbol and Wingdings draw their own signs for ordinary codes, and for the same codes from U+F000.
bool is_symbol_font(std::string_view font);
// The signs that such a font draws. Ornaments with no meaning of their own become bullets.
std::string symbol_text(std::string_view text, std::string_view font);
// The same for the codes from U+F000 alone, where the other characters are set in another font.
std::string with_private_symbols(std::string_view text, std::string_view font);

// A list's bullet: its sign when that means something, such as a tick, and otherwise "•".
std::string bullet_text(std::string_view text, std::string_view font);

}  // namespace bifolio::office
