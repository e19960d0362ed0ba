#include "query/words.h"

#include <algorithm>

#include "model/unicode.h"
#include "query/fold.h"
#include "render/unstyled.h"

namespace bifolio::query {

void append_words(std::vector<Word>& words, const Text& text, int segment) {
  using render::Script;
  constexpr std::uint64_t kStruckHash = hashed(kEmptyHash, 0);
  render::StyleCursor styles(text);
  bool in_word = false;
  char32_t previous = ' ';
  Script previous_script = Script::level;
  for (std::string_view rest = text.plain; !rest.empty();) {
    const std::uint32_t begin = text.plain.size() - rest.size();
    const char32_t raw = take_code_point(rest);
    const std::uint32_t end = text.plain.size() - rest.size();
    const Style& style = styles.at(begin);
    const Script script = render::script_of(raw, style);
    // A raised word, such as the "th" of "4th", says the same on the line.
    const bool is_level =
        script == Script::level || (is_letter(raw) && ((is_letter(previous) && previous_script == script) ||
                                                       is_letter(first_code_point(rest))));
    previous_script = script;
    for (const char32_t c : fold_typography(raw)) {
      const bool in_number = (c == '.' || c == ',') && is_digit(previous) && is_digit(first_code_point(rest));
      const bool is_wordy = in_number || is_word_character(c), joins = is_wordy && !stands_alone(c);
      if (c > ' ' && !(in_word && joins && words.back().struck == style.struck))
        words.push_back(
            {style.struck ? kStruckHash : kEmptyHash, begin, end, segment, !is_wordy, style.struck});
      in_word = joins;
      previous = c;
      if (c <= ' ') continue;
      words.back().key = hashed(words.back().key, is_level ? c : in_script(c, script));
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
