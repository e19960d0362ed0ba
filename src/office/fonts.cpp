#include "office/fonts.h"

#include <algorithm>
#include <array>
#include <map>

#include "model/symbol_font.h"
#include "model/unicode.h"

namespace bifolio::office {
namespace {

constexpr char32_t kBullet = U'•';
constexpr char32_t kSymbolBlock = 0xF000;

const std::map<char32_t, char32_t> kWingdings{
    {0x28, U'☎'}, {0x2A, U'✉'}, {0x4A, U'☺'}, {0x4C, U'☹'}, {0x6F, U'☐'}, {0x71, U'☐'}, {0x72, U'☐'},
    {0x78, U'☒'}, {0xA8, U'☐'}, {0xAB, U'★'}, {0xDF, U'←'}, {0xE0, U'→'}, {0xE1, U'↑'}, {0xE2, U'↓'},
    {0xE7, U'←'}, {0xE8, U'→'}, {0xE9, U'↑'}, {0xEA, U'↓'}, {0xEF, U'⇦'}, {0xF0, U'⇨'}, {0xF3, U'⇔'},
    {0xFB, U'✗'}, {0xFC, U'✓'}, {0xFD, U'☒'}, {0xFE, U'☑'}};
const std::map<char32_t, char32_t> kWingdings2{{0x2A, U'☐'}, {0x4F, U'✗'}, {0x50, U'✓'}, {0x51, U'☒'},
                                               {0x52, U'☑'}, {0x53, U'☒'}, {0x54, U'☒'}, {0xA3, U'☐'}};

bool is_in_symbol_block(char32_t c) { return (c & ~0xFFU) == kSymbolBlock; }

char32_t sign_of(char32_t c, std::string_view font) {
  const char32_t code = is_in_symbol_block(c) ? c - kSymbolBlock : c;
  if (code <= ' ' || code > 0xFF) return code;
  if (font == "Symbol") return symbol_character(code);
  if (font == "Wingdings" && kWingdings.contains(code)) return kWingdings.at(code);
  if (font == "Wingdings 2" && kWingdings2.contains(code)) return kWingdings2.at(code);
  return kBullet;
}

}  // namespace

bool is_code_font(std::string_view font) {
  constexpr std::array kNames{"Courier", "Consolas", "Menlo", "Monaco", "Lucida Console", " Code", " Mono"};
  return std::ranges::any_of(kNames, [&](std::string_view name) { return font.contains(name); });
}

bool is_symbol_font(std::string_view font) {
  return font == "Symbol" || font.starts_with("Wingdings") || font == "Webdings";
}

std::string symbol_text(std::string_view text, std::string_view font) {
  std::string signs;
  while (!text.empty()) append_utf8(signs, sign_of(take_code_point(text), font));
  return signs;
}

std::string with_private_symbols(std::string_view text, std::string_view font) {
  std::string shown;
  for (const char32_t c : to_utf32(text)) append_utf8(shown, is_in_symbol_block(c) ? sign_of(c, font) : c);
  return shown;
}

std::string bullet_text(std::string_view text, std::string_view font) {
  constexpr std::u32string_view kMeaningful = U"☐☑☒✓✔✗✘";
  std::string sign = is_symbol_font(font) ? symbol_text(text, font) : std::string(trimmed(text));
  if (count_code_points(sign) != 1 || kMeaningful.contains(first_code_point(sign))) return sign;
  return "•";
}

}  // namespace bifolio::office
