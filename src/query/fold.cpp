#include "query/fold.h"

#include <algorithm>
#include <span>

#include <utf8proc.h>

#include "model/unicode.h"

namespace bifolio::query {
namespace {

bool within(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }
bool is_hangul(char32_t c) { return within(c, 0xAC00, 0xD7A3); }

char32_t plain_form(char32_t c) {
  if (c < 0xA0) return c;
  if (within(c, U'‐', U'―') || c == U'−') return '-';
  if (std::u32string_view(U"‘’‚‛′ʼ‹›").contains(c)) return '\'';
  if (std::u32string_view(U"“”„‟«»").contains(c)) return '"';
  if (c == U'⁄') return '/';
  return is_space(c) ? ' ' : c;
}

// The marks that writers leave out: accents, and Hebrew and Arabic vowel points. In Indic scripts and Thai,
// marks are spelling.
bool is_accent(char32_t c) {
  return within(c, 0x300, 0x36F) || within(c, 0x591, 0x5BD) || within(c, 0x64B, 0x65F) || c == 0x640 ||
         within(c, 0x3099, 0x309A);
}

char32_t without_stroke(char32_t c) {
  constexpr std::u32string_view kStroked = U"øłđıħ", kPlain = U"oldih";
  const std::size_t found = kStroked.find(c);
  return found == std::u32string_view::npos ? c : kPlain[found];
}

Folded decomposed(char32_t c, int options) {
  Folded folded;
  if (c < 0x80 || is_hangul(c) || within(c, 0x4E00, 0x9FFF)) {
    folded.characters[folded.size++] = c;
    return folded;
  }
  // A double prime would become two primes, and a fraction's digits would join the number before it.
  if (c == U'″') c = '"';
  if (within(c, U'¼', U'¾') || within(c, U'⅐', U'⅞')) folded.characters[folded.size++] = ' ';
  std::array<utf8proc_int32_t, 18> parts{};
  const auto flags =
      static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE | options);
  const auto count =
      utf8proc_decompose_char(static_cast<utf8proc_int32_t>(c), parts.data(), parts.size(), flags, nullptr);
  for (const char32_t part : std::span(parts).first(std::clamp<std::ptrdiff_t>(count, 0, parts.size())))
    folded.characters[folded.size++] = plain_form(part);
  return folded;
}

}  // namespace

Folded fold_typography(char32_t c) { return decomposed(c, 0); }

Folded fold_spelling(char32_t c) {
  Folded folded = decomposed(to_lower(c), UTF8PROC_CASEFOLD);
  if (c < 0x80) return folded;
  const auto kept = std::span(folded.characters).first(folded.size);
  folded.size -= std::ranges::remove_if(kept, is_accent).size();
  std::ranges::transform(kept, kept.begin(), without_stroke);
  return folded;
}

char32_t to_lower(char32_t c) {
  if (c < 0x80) return within(c, 'A', 'Z') ? c + ('a' - 'A') : c;
  return utf8proc_tolower(static_cast<utf8proc_int32_t>(c));
}

bool is_word_character(char32_t c) {
  if (c < 0x80) return within(c | 0x20, 'a', 'z') || within(c, '0', '9');
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(c));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

bool stands_alone(char32_t c) {
  const bool thai_to_khmer = within(c, 0xE00, 0x109F) || within(c, 0x1780, 0x17FF);
  return c >= 0xE00 && (thai_to_khmer || is_unspaced(c) || is_hangul(c));
}

}  // namespace bifolio::query
