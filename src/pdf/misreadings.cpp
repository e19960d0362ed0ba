// Most misreadings, such as "composltron", take a dictionary to see. But OCR that makes those also makes
// words that no language has: "crrED", "l983", "breco.^732". They are about a tenth of its errors, and good
// OCR makes next to none, so counting them judges a page without looking at its pixels.
#include "pdf/misreadings.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <vector>

#include "model/unicode.h"

namespace bifolio::pdf {
namespace {

using Token = std::u32string_view;

constexpr std::size_t kFewestMisreadings = 3;
constexpr float kMisreadShare = 0.003F;  // Of the words.

constexpr int kFewestStrayCapitals = 8;
constexpr float kStrayShare = 0.2F;  // By which more words have a capital where its shape does not tell.

constexpr Token kOuterPunctuation = U".,;:!?()[]\"'“”‘’„«»*†‡•";
constexpr Token kSpecks = U"\\^~|{}¬■\uFFFD";  // What dirt and broken letters are read as.
constexpr Token kNeverInWords = U"!?;:,()[]<>«»$%£\"";
constexpr Token kLikeDigits = U"lIO";
constexpr Token kLikeTheirCapitals = U"sSvVwWzZ";
constexpr Token kRunTogether[]{U"ofthe", U"ofa", U"inthe", U"tothe", U"andthe", U"ifthe", U"ofthis"};

Token without_punctuation(Token word) {
  while (!word.empty() && kOuterPunctuation.contains(word.front())) word.remove_prefix(1);
  while (!word.empty() && kOuterPunctuation.contains(word.back())) word.remove_suffix(1);
  return word;
}

bool is_address(Token word) { return word.contains(U"://") || word.contains('@'); }

// Names such as McCoy and PostScript begin with a capital, and symbols such as pH and mRNA are short.
bool has_stray_capital(Token word) {
  const auto letters = word | std::views::take_while(is_letter);
  return std::ranges::find_if_not(letters, is_lower) - word.begin() >= 2 &&
         std::ranges::any_of(letters, is_upper);
}

bool is_misplaced(char32_t before, char32_t c, char32_t after) {
  if (kLikeDigits.contains(c))
    return (is_digit(before) && (is_digit(after) || kLikeDigits.contains(after))) ||
           (!is_letter(before) && is_digit(after) && c != 'O');
  if (c == '/') return before == '0' && after == 'o';  // A per cent sign.
  if (is_digit(c)) return is_lower(before) && is_lower(after);
  if (kNeverInWords.contains(c)) return is_letter(before) && is_letter(after);
  return kSpecks.contains(c);
}

bool is_misread(Token word) {
  if (is_address(word) || word.ends_with(U"(s")) return false;
  for (std::size_t i = 0; i < word.size(); ++i)
    if (is_misplaced(i > 0 ? word[i - 1] : 0, word[i], i + 1 < word.size() ? word[i + 1] : 0)) return true;
  return has_stray_capital(word) || std::ranges::contains(kRunTogether, word);
}

// OCR that looks at one letter at a time cannot tell s from S: "the System Sets a bit".
bool confuses_case(std::span<const Token> words) {
  struct Tally {
    int words = 0, capitals = 0;

    float share() const { return static_cast<float>(capitals) / std::max(words, 1); }
  } alike, distinct;
  for (const auto [previous, word] : std::views::pairwise(words)) {
    if (!is_lower(previous.back()) || word.size() < 2 || !is_lower(word[1])) continue;
    Tally& tally = kLikeTheirCapitals.contains(word[0]) ? alike : distinct;
    ++tally.words;
    tally.capitals += is_upper(word[0]);
  }
  return alike.capitals >= kFewestStrayCapitals && alike.share() > 2 * distinct.share() + kStrayShare;
}

}  // namespace

bool seems_misread(std::string_view text) {
  const std::u32string characters = to_utf32(text);
  std::vector<Token> words;
  std::set<Token> misread;  // An odd word that recurs is a name or a symbol.
  for (const auto word : std::views::split(characters, U' ')) {
    if (word.empty()) continue;
    const Token core = without_punctuation(words.emplace_back(word));
    if (is_misread(core)) misread.insert(core);
  }
  return misread.size() >= std::max<float>(kFewestMisreadings, kMisreadShare * words.size()) ||
         confuses_case(words);
}

}  // namespace bifolio::pdf
