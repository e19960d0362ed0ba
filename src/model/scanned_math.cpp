#include "model/scanned_math.h"

#include <algorithm>
#include <ranges>

#include "model/tex.h"
#include "model/unicode.h"

namespace bifolio {
namespace {

constexpr std::size_t kShortestWord = 3;
constexpr int kFewestVariables = 2;
constexpr std::u32string_view kSigns = U"=≤≥≈≡≠∈⊂∫∑∏√→∂+";
constexpr std::string_view kCommonWords =
    " also an and are as at be but can for from gives has hence if in is it let no not of on or put since so "
    "that "
    "the then thus to we when where with ";

bool is_greek(char32_t c) { return c >= U'Γ' && c <= U'ϵ'; }

}  // namespace

bool is_sayable(std::u32string_view letters) {
  const auto is_vowel = [](char32_t c) {
    return c > 0x7F || std::u32string_view(U"aeiouyAEIOUY").contains(c);
  };
  if (letters.size() < kShortestWord || std::ranges::any_of(letters, is_greek)) return false;
  const std::u32string_view rest = letters.substr(1);
  return std::ranges::any_of(letters, is_vowel) &&
         (std::ranges::none_of(rest, is_upper) || std::ranges::none_of(letters, is_lower)) &&
         !tex::is_function(to_utf8(letters));
}

bool is_common_word(std::u32string_view letters) {
  return kCommonWords.contains(" " + lower_case(to_utf8(letters)) + " ");
}

bool reads_like_formula(std::string_view line) {
  const std::u32string text = to_utf32(line);
  if (text.find_first_of(kSigns) == std::u32string::npos || line.contains("://")) return false;
  const auto is_spelled = [](char32_t c) { return is_letter(c) && !is_unspaced(c); };
  int variables = 0;
  for (const auto part :
       std::views::chunk_by(text, [&](char32_t a, char32_t b) { return is_spelled(a) && is_spelled(b); })) {
    const std::u32string_view letters(part);
    variables += is_spelled(letters[0]) && letters.size() <= kShortestWord && !is_sayable(letters) &&
                 !is_common_word(letters);
  }
  return variables >= kFewestVariables;
}

}  // namespace bifolio
