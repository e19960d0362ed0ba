// Different characters that a reader takes for the same.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace bifolio::query {

// What one character folds to: perhaps nothing, perhaps a few.
struct Folded {
  std::array<char32_t, 20> characters;  // The longest decomposition in Unicode has 18.
  std::size_t size = 0;

  const char32_t* begin() const { return characters.data(); }
  const char32_t* end() const { return characters.data() + size; }
};

// Undoes typesetting alone: ligatures, widths, and the forms of quotes, dashes and spaces. Accents become
// combining marks, and what is invisible goes.
Folded fold_typography(char32_t c);
// Also drops case and accents.
Folded fold_spelling(char32_t c);

char32_t to_lower(char32_t c);
// A letter, a digit or a combining mark.
bool is_word_character(char32_t c);
// Of a script whose words cannot be told by spaces, so that each character counts as one.
bool stands_alone(char32_t c);

// FNV-1a.
constexpr std::uint64_t kEmptyHash = 0xCBF29CE484222325;
constexpr std::uint64_t hashed(std::uint64_t hash, std::uint64_t value) {
  return (hash ^ value) * 0x100000001B3;
}

}  // namespace bifolio::query
