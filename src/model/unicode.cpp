#include "model/unicode.h"

#include <algorithm>
#include <array>

#include <utf8proc.h>

namespace bifolio {
namespace {

utf8proc_category_t category(char32_t c) { return utf8proc_category(static_cast<utf8proc_int32_t>(c)); }
bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }
bool within(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }

}  // namespace

char32_t take_code_point(std::string_view& text) {
  utf8proc_int32_t c = static_cast<unsigned char>(text.front());
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  const auto length = c < 0x80 ? 1 : utf8proc_iterate(bytes, std::ssize(text), &c);
  text.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
  return length > 0 ? c : kReplacementCharacter;
}

char32_t first_code_point(std::string_view text) { return text.empty() ? 0 : take_code_point(text); }

char32_t last_code_point(std::string_view text) {
  if (text.empty()) return 0;
  std::size_t start = text.size() - 1;
  while (start > 0 && is_continuation(text[start])) --start;
  return first_code_point(text.substr(start));
}

std::size_t count_code_points(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_continuation);
}

void append_utf8(std::string& text, char32_t c) {
  if (c < 0x80) return text.push_back(static_cast<char>(c));
  const auto code = static_cast<utf8proc_int32_t>(c);
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length =
      utf8proc_encode_char(utf8proc_codepoint_valid(code) ? code : kReplacementCharacter, bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), length);
}

std::u32string to_utf32(std::string_view text) {
  std::u32string result;
  while (!text.empty()) result.push_back(take_code_point(text));
  return result;
}

std::string to_utf8(std::u32string_view text) {
  std::string result;
  for (const char32_t c : text) append_utf8(result, c);
  return result;
}

std::string to_utf8(std::u16string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    char32_t c = text[i];
    if (within(c, 0xD800, 0xDBFF) && i + 1 < text.size() && within(text[i + 1], 0xDC00, 0xDFFF))
      c = 0x10000 + ((c - 0xD800) << 10) + (text[++i] - 0xDC00);
    append_utf8(result, c);
  }
  return result;
}

std::string valid_utf8(std::string_view bytes) {
  std::string result;
  result.reserve(bytes.size());
  while (!bytes.empty()) append_utf8(result, take_code_point(bytes));
  return result;
}

bool is_space(char32_t c) {
  if (c < 0x80) return c == ' ' || within(c, '\t', '\r');
  return category(c) >= UTF8PROC_CATEGORY_ZS && category(c) <= UTF8PROC_CATEGORY_ZP;
}

bool is_letter(char32_t c) {
  if (c < 0x80) return within(c | 0x20, 'a', 'z');
  return category(c) >= UTF8PROC_CATEGORY_LU && category(c) <= UTF8PROC_CATEGORY_LO;
}

bool is_digit(char32_t c) { return c < 0x80 ? within(c, '0', '9') : category(c) == UTF8PROC_CATEGORY_ND; }
bool is_upper(char32_t c) { return c < 0x80 ? within(c, 'A', 'Z') : category(c) == UTF8PROC_CATEGORY_LU; }
bool is_lower(char32_t c) { return c < 0x80 ? within(c, 'a', 'z') : category(c) == UTF8PROC_CATEGORY_LL; }

bool is_right_to_left(char32_t c) {
  if (c < 0x590) return false;
  const auto bidi = utf8proc_get_property(static_cast<utf8proc_int32_t>(c))->bidi_class;
  return bidi == UTF8PROC_BIDI_CLASS_R || bidi == UTF8PROC_BIDI_CLASS_AL;
}

bool is_unspaced(char32_t c) {
  return c >= 0x2E80 &&
         (c <= 0x312F || within(c, 0x3190, 0x9FFF) || within(c, 0xF900, 0xFAFF) ||
          within(c, 0xFE30, 0xFE4F) || within(c, 0xFF00, 0xFF9F) || within(c, 0x20000, 0x3FFFF));
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\n\r\f\v";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string lower_case(std::string_view text) {
  std::string result;
  while (!text.empty())
    append_utf8(result, utf8proc_tolower(static_cast<utf8proc_int32_t>(take_code_point(text))));
  return result;
}

}  // namespace bifolio
