// No vocabulary is at hand, so this prices what byte-pair tokenizers have in common: a short English word is
// one token, other words break into pieces, capitals and digits break sooner, and scripts beyond Latin cost
// close to a token a byte in the oldest of them. The prices are those of the dearest common tokenizer.
#include "query/tokens.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "model/unicode.h"

namespace bifolio::query {
namespace {

// Tokens for each letter after the first few of a word.
constexpr double kEnglishLetter = 0.17, kOtherLetter = 0.42, kCapital = 0.55;
constexpr int kFreeEnglishLetters = 4, kFreeOtherLetters = 2;
constexpr int kCommonLength = 11;    // Longer words are technical, and break as foreign ones do.
constexpr double kRareLetter = 0.4;  // On top, for those letters and for each that English seldom has there.
constexpr double kDigit = 0.55;
constexpr double kMarkAfterMark = 0.7;  // Common pairs, such as `",`, are one token.
constexpr double kMargin = 1.02;

// In English prose a fifth of all words are these.
constexpr std::array<std::string_view, 12> kEnglishWords{"the",  "of",  "and", "to", "that", "for",
                                                         "with", "are", "be",  "by", "this", "or"};
constexpr double kEnglishShare = 0.16;

bool is_small(char c) { return c >= 'a' && c <= 'z'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_figure(char c) { return c >= '0' && c <= '9'; }

double price_beyond_ascii(char32_t c) {
  if (c < 0x250) return 1.5;                // An accent also breaks its word.
  if (c < 0x500) return 1.4;                // Greek and Cyrillic.
  if (c >= 0x5D0 && c < 0x670) return 1.6;  // Hebrew and Arabic.
  if (c < 0x800) return 2;
  if (c >= 0x3000 && c < 0x3100) return 1.5;  // Kana.
  if (c >= 0x4E00 && c < 0xA000) return 2.4;
  return c < 0x10000 ? 3 : 4;
}

// Random letters, as in keys and sequences, run to consonants that no word has.
int count_rare_letters(std::string_view word) {
  int rare = std::max<int>(word.size() - kCommonLength, 0), consonants = 0;
  for (const char letter : word.substr(0, kCommonLength)) {
    const char c = letter | ' ';
    consonants = std::string_view("aeiouyhs").contains(c) ? 0 : consonants + 1;
    rare += (consonants > 2) + (std::string_view("jqxz").contains(c) ? 2 : 0);
  }
  return rare;
}

std::size_t take_run(std::string_view& text, bool (*belongs)(char)) {
  const std::size_t length = std::ranges::find_if_not(text, belongs) - text.begin();
  text.remove_prefix(length);
  return length;
}

}  // namespace

std::size_t estimate_tokens(std::string_view text) {
  double tokens = 0, if_english = 0, if_other = 0;
  int words = 0, english_words = 0;
  bool after_mark = false;
  while (!text.empty()) {
    const std::string_view start = text;
    const char c = text.front();
    const bool was_after_mark = std::exchange(after_mark, false);
    if (is_small(c) || is_capital(c)) {
      const int capitals = take_run(text, is_capital),
                length = take_run(text, is_small) + std::min(capitals, 1);
      tokens += 1 + kCapital * std::max(capitals - 1, 0);
      if_english += kEnglishLetter * std::max(length + std::min(capitals, 1) - kFreeEnglishLetters, 0);
      if_other += kOtherLetter * std::max(length - kFreeOtherLetters, 0);
      tokens += kRareLetter * count_rare_letters(start.substr(0, start.size() - text.size()));
      ++words;
      english_words += length <= 4 && std::ranges::contains(kEnglishWords, start.substr(0, length));
    } else if (is_figure(c)) {
      tokens += 0.6 + kDigit * take_run(text, is_figure);
    } else if (static_cast<unsigned char>(c) >= 0x80) {
      tokens += price_beyond_ascii(take_code_point(text));
    } else {
      text.remove_prefix(1);
      // A space rides on the ASCII token after it.
      if (c == ' ' && !text.empty() && text.front() > ' ' && text.front() < 0x7F) continue;
      after_mark = c > ' ';
      tokens += after_mark && was_after_mark ? kMarkAfterMark : 1;
    }
  }
  const double english = std::min(english_words / (kEnglishShare * std::max(words, 1)), 1.0);
  return std::ceil(kMargin * (tokens + std::lerp(if_other, if_english, english)));
}

}  // namespace bifolio::query
