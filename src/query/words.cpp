#include "query/words.h"

#include <algorithm>

#include "model/unicode.h"
#include "query/fold.h"

namespace bifolio::query {

void append_words(std::vector<Word>& words, std::string_view text, int segment) {
  bool in_word = false;
  char32_t previous = ' ';
  for (std::string_view rest = text; !rest.empty();) {
    const std::uint32_t begin = text.size() - rest.size();
    const Folded folded = fold_typography(take_code_point(rest));
    const std::uint32_t end = text.size() - rest.size();
    for (const char32_t c : folded) {
      const bool in_number = (c == '.' || c == ',') && is_digit(previous) && is_digit(first_code_point(rest));
      const bool is_wordy = in_number || is_word_character(c), joins = is_wordy && !stands_alone(c);
      if (c > ' ' && !(in_word && joins)) words.push_back({kEmptyHash, begin, end, segment, !is_wordy});
      in_word = joins;
      previous = c;
      if (c <= ' ') continue;
      words.back().key = hashed(words.back().key, c);
      words.back().end = end;
    }
  }
}

std::vector<std::uint64_t> keys_of(std::span<const Word> words) {
  std::vector<std::uint64_t> keys(words.size());
  std::ranges::transform(words, keys.begin(), &Word::key);
  return keys;
}

}  // namespace bifolio::query
