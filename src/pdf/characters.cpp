#include "pdf/characters.h"

#include <array>
#include <string_view>

#include <utf8proc.h>

#include "model/symbol_font.h"
#include "model/unicode.h"

namespace bifolio::pdf {
namespace {

using namespace std::string_view_literals;

// Adobe's private code points for the pieces of tall brackets, from U+F8E5.
constexpr std::u32string_view kBracketPieces = U"‾|—®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭";
constexpr char32_t kFirstBracketPiece = 0xF8E5;

// TeX's text fonts keep ligatures and dashes among the control codes: OT1 from 0x0B, and T1 from 0x10.
constexpr std::u32string_view kTexTextControls = U"ﬀﬁﬂﬃﬄ“”„«»–—\uFFFD\uFFFDıȷﬀﬁﬂﬃﬄ";
constexpr char32_t kFirstTexTextControl = 0x0B;

// Codes up to the end of Cyrillic may be Unicode as they are. Higher ones are the numbers of CJK glyphs.
constexpr char32_t kLastAlphabetic = 0x52F;

constexpr char32_t kTatweel = 0x640;  // It only stretches an Arabic word to fill its line.

// Windows gives the glyphs of a symbol font the code points of this private page.
constexpr char32_t kSymbolPage = 0xF000;

bool within(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }
bool is_private(char32_t c) { return within(c, 0xE000, 0xF8FF) || c >= 0xF0000; }
bool is_control(char32_t c) { return c < ' ' || within(c, 0x7F, 0x9F); }

char32_t look_up(std::u32string_view table, char32_t first, char32_t code) {
  if (code < first || code - first >= table.size()) return kReplacementCharacter;
  return table[code - first];
}

// Most dingbats in running text are bullets, so those with no other meaning become one.
char32_t dingbat(char32_t code) {
  switch (code) {
    case 0x20:
      return ' ';
    case 0x6F:
    case 0x70:
    case 0x71:
    case 0x72:
    case 0xA8:
      return U'☐';
    case 0x78:
    case 0xFD:
      return U'☒';
    case 0xFE:
      return U'☑';
    case 0xFB:
      return U'✗';
    case 0xFC:
      return U'✓';
    case 0xA7:
      return U'▪';
    case 0xD8:
      return U'➢';
    case 0xE0:
    case 0xE8:
      return U'→';
    default:
      return U'•';
  }
}

char32_t from_font_code(char32_t code, Repertoire repertoire) {
  switch (repertoire) {
    case Repertoire::math:
      return code >= ' ' && code <= '~' ? code : kReplacementCharacter;
    case Repertoire::symbol:
      return symbol_character(code);
    case Repertoire::dingbats:
      return dingbat(code);
    case Repertoire::text:
      if (code < ' ') return look_up(kTexTextControls, kFirstTexTextControl, code);
      return code > kLastAlphabetic || is_control(code) ? kReplacementCharacter : code;
  }
  return kReplacementCharacter;
}

bool is_invisible(char32_t c) {
  return c == 0x200B || c == 0x200E || c == 0x200F || within(c, 0x202A, 0x202E) ||
         within(c, 0x2060, 0x2069) || c == 0xFEFF || within(c, 0xFE00, 0xFE0F);
}

}  // namespace

char32_t resolve_character(char32_t code, bool mapped, Repertoire repertoire, const MathEncoding* encoding) {
  const auto own_character = [&](char32_t own) {
    const char32_t known = encoding ? encoding->character(own, false) : 0;
    return known ? known : from_font_code(own, repertoire);
  };
  if (const char32_t meant = encoding && mapped ? encoding->character(code, true) : 0) return meant;
  // Some producers map a font's codes to themselves.
  if (!mapped || (repertoire == Repertoire::dingbats && code <= 0xFF)) return own_character(code);
  if (is_control(code)) {
    if (repertoire != Repertoire::text) return own_character(code);
    return is_space(code) ? ' ' : kReplacementCharacter;
  }
  // Symbol has no Latin letters, so these are its own codes too.
  if (repertoire == Repertoire::symbol && code <= 0xFF && !symbol_font_has(code) &&
      !U"*-~\u00A0\u00B5"sv.contains(code))
    return own_character(code);
  if (code < 0x7F) return code;
  if (within(code, kSymbolPage + ' ', kSymbolPage + 0xFF)) {
    const char32_t own = code - kSymbolPage;
    if (repertoire != Repertoire::text) return own_character(own);
    if (own == ' ' || own == 0xB7 || own == 0xA7) return dingbat(own);
  }
  if (within(code, 0xF730, 0xF739) || within(code, 0xF761, 0xF77A))
    return code - 0xF700;  // Adobe's small forms.
  if (is_private(code)) return look_up(kBracketPieces, kFirstBracketPiece, code);
  if (code == 0xAD) return '-';  // A soft hyphen that has a glyph is one that shows.
  if (is_space(code)) return ' ';
  if (code == 0xFFFE || code == 0xFFFF) return kReplacementCharacter;
  return is_invisible(code) ? 0 : code;
}

void append_plain(std::string& text, char32_t c) {
  // Radicals stand in for the ideographs that share their glyphs.
  const bool is_form = within(c, 0xFB00, 0xFDFF) || within(c, 0xFE70, 0xFEFC) || within(c, 0x2F00, 0x2FDF) ||
                       within(c, 0xFE10, 0xFE19) || within(c, 0xFE35, 0xFE48);
  if (c == kTatweel) return;
  if (!is_form) return append_utf8(text, c);
  std::array<utf8proc_int32_t, 32> parts{};
  constexpr auto kOptions = static_cast<utf8proc_option_t>(UTF8PROC_COMPAT | UTF8PROC_COMPOSE);
  auto count = utf8proc_decompose_char(c, parts.data(), parts.size(), kOptions, nullptr);
  count = utf8proc_normalize_utf32(parts.data(), count, kOptions);
  for (int i = 0; i < count; ++i)
    if (parts[i] != ' ') append_utf8(text, parts[i]);
}

char32_t combining_accent(char32_t c) {
  constexpr auto kSpacing = U"`´ˆ˜¯˘˙¨˚˝ˇ¸˛"sv;
  constexpr auto kCombining =
      U"\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030A\u030B\u030C\u0327\u0328"sv;
  if (within(c, 0x300, 0x328)) return c;
  const std::size_t index = c == '`' || within(c, 0xA8, 0x2DD) ? kSpacing.find(c) : std::u32string_view::npos;
  return index == std::u32string_view::npos ? 0 : kCombining[index];
}

char32_t with_accent(char32_t letter, char32_t accent) {
  std::array parts{static_cast<utf8proc_int32_t>(letter == U'ı' ? 'i' : letter),
                   static_cast<utf8proc_int32_t>(accent)};
  return utf8proc_normalize_utf32(parts.data(), parts.size(), UTF8PROC_COMPOSE) == 1 ? parts[0] : 0;
}

bool is_combining(char32_t c) {
  return c >= 0x300 && utf8proc_category(static_cast<utf8proc_int32_t>(c)) == UTF8PROC_CATEGORY_MN;
}

}  // namespace bifolio::pdf
