// The vocabulary of TeX, for the readers that write formulas.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bifolio::tex {

enum class Role : std::uint8_t {
  letter,
  digit,
  symbol,
  binary,
  relation,
  open,
  close,
  fence,
  punctuation,
  big
};
enum class Face : std::uint8_t { roman, italic, bold, bold_italic, script, fraktur, blackboard, sans, mono };

struct Letter {
  char32_t c = 0;
  Face face = Face::roman;
};

Role role_of(char32_t c);

// How math mode writes the character: "\alpha", "\{", or the character itself.
std::string spelling(char32_t c);

// The plain letter or digit behind one of Unicode's mathematical alphabets. Any other character is roman.
Letter plain_letter(char32_t c);

// The command that puts this accent, spacing or combining, over its argument; empty if it is no accent.
std::string_view accent_command(char32_t c);

// A letter that holds its accent, such as "â", as TeX writes it; empty for any other character.
std::string accented_spelling(char32_t c);

// Whether TeX has a command of this name for an operator, such as "sin" or "lim".
bool is_function(std::string_view word);

// Appends, with a space where a letter would otherwise run into the name of a command.
void append(std::string& formula, std::string_view more);

}  // namespace bifolio::tex
