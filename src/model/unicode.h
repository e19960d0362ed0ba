// All text in Bifolio is valid UTF-8, and all offsets into it count bytes.
#pragma once

#include <string>
#include <string_view>

namespace bifolio {

constexpr char32_t kReplacementCharacter = U'\uFFFD';

// Removes the first code point from `text`, which is not empty, and returns it.
char32_t take_code_point(std::string_view& text);
char32_t first_code_point(std::string_view text);  // 0 for empty text.
char32_t last_code_point(std::string_view text);
std::size_t count_code_points(std::string_view text);

void append_utf8(std::string& text, char32_t c);
std::u32string to_utf32(std::string_view text);
std::string to_utf8(std::u32string_view text);
std::string to_utf8(std::u16string_view text);
// Bytes from outside, such as a file name, with each invalid sequence replaced.
std::string valid_utf8(std::string_view bytes);

bool is_space(char32_t c);
bool is_letter(char32_t c);
bool is_digit(char32_t c);
bool is_upper(char32_t c);
bool is_lower(char32_t c);
bool is_right_to_left(char32_t c);
// Ideographs, kana and their punctuation: written without spaces between words. Hangul is not.
bool is_unspaced(char32_t c);

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

}  // namespace bifolio
