#include "vision/words.h"

#include <algorithm>
#include <ranges>

#include "model/unicode.h"
#include "vision/statistics.h"

namespace bifolio::vision {
namespace {

// Two things speak for a space that was not read: the recogniser's odds for one, and a gap wider than the
// line's letter spacing. The more there is of one, the less it takes of the other. Gaps are in heights of
// the rectangle.
constexpr float kLikelySpaceWithoutGap = 0.4F;  // An "f" leans over the space after it.
constexpr float kLikelySpace = 0.2F;
constexpr float kHairGap = 0.04F;
constexpr float kNarrowGap = 0.1F;
constexpr float kWordGap = 0.26F;
// Splitting a number does more harm than joining two words, and a "1" or a point has gaps around it.
constexpr float kLikelySpaceInNumber = 0.5F;
// Between ideographs, a gap has to be most of an em. Their punctuation leaves that much by itself.
constexpr float kIdeographGap = 0.6F, kPunctuationGap = 1.1F;

// Part of the width of the spaces that were read. Less is loose letter spacing, whatever the odds.
constexpr float kLeastOfWordGap = 0.6F;

constexpr float kLeastStemInk = 10;  // Pixels, of a line that is 48 high.

// The typical gaps of a line.
struct Spacing {
  float letter = 0, word = 0;
};

bool is_space_between(const Glyph& left, const Glyph& right, float gap, Spacing usual) {
  const char32_t before = left.character(), after = right.character();
  if (right.space_odds >= 1) return true;
  if (before == '_' || after == '_') return false;  // It lies under the line, and leaves a gap in it.
  if (is_unspaced(before) || is_unspaced(after)) {
    const auto is_punctuation = [](char32_t c) { return !is_letter(c) && !is_digit(c); };
    return gap > (is_punctuation(before) || is_punctuation(after) ? kPunctuationGap : kIdeographGap);
  }
  const bool in_number = !is_letter(before) && !is_letter(after);
  if (gap > kWordGap + 2 * usual.letter) return true;
  if (gap < std::max(usual.letter + kHairGap, kLeastOfWordGap * std::min(kWordGap, usual.word)))
    return right.space_odds > kLikelySpaceWithoutGap && !in_number;
  if (in_number) return right.space_odds > kLikelySpaceInNumber;
  return right.space_odds > (gap > kNarrowGap + 2 * usual.letter ? kPossibleSpace : kLikelySpace);
}

// The border of a cell reads as one of these, and is not counted as ink.
bool is_stem(std::string_view word) { return word == "I" || word == "l"; }

bool has_right_to_left(std::string_view text) {
  return std::ranges::any_of(to_utf32(text), is_right_to_left);
}

// Reverses the whole, except for the stretches that run rightward by themselves.
template <class Sequence, class Predicate>
void to_logical_order(Sequence& items, const Predicate& runs_rightward) {
  std::ranges::reverse(items);
  for (auto start = items.begin();
       (start = std::find_if(start, items.end(), runs_rightward)) != items.end();) {
    const auto stop = std::find_if_not(start, items.end(), runs_rightward);
    std::reverse(start, stop);
    start = stop;
  }
}

std::string logical_word(const std::string& visual) {
  if (!has_right_to_left(visual)) return visual;
  std::u32string word = to_utf32(visual);
  const auto is_rightward = [](char32_t c) { return is_digit(c) || (is_letter(c) && !is_right_to_left(c)); };
  // A separator belongs to the number or name that it stands in.
  std::vector<std::pair<char32_t, bool>> marked;
  for (std::size_t i = 0; i < word.size(); ++i) {
    const bool inside =
        i > 0 && i + 1 < word.size() && is_rightward(word[i - 1]) && is_rightward(word[i + 1]);
    marked.emplace_back(word[i], is_rightward(word[i]) || (inside && !is_letter(word[i])));
  }
  to_logical_order(marked, [](const auto& item) { return item.second; });
  return to_utf8(std::u32string(std::from_range, std::views::keys(marked)));
}

}  // namespace

std::vector<Word> words_of(const TextLine& line) {
  const std::vector<Glyph>& glyphs = line.recognition.glyphs;
  const float height = line.rect.height, reach = kGlyphReach * height;
  std::vector<Interval> gaps{{}};  // Before each glyph, and after the last.
  std::vector<Sample> letter_gaps, word_gaps;
  for (std::size_t i = 1; i < glyphs.size(); ++i) {
    gaps.push_back(line.ink.widest_gap({glyphs[i - 1].x, glyphs[i].x}));
    (glyphs[i].space_odds < 1 ? letter_gaps : word_gaps).push_back({gaps[i].length() / height});
  }
  gaps.push_back({1.F * line.rect.length, 1.F * line.rect.length});
  const Spacing usual{median(std::move(letter_gaps)), median(std::move(word_gaps))};

  std::vector<Word> words;
  for (std::size_t first = 0, end = 1; end <= glyphs.size(); ++end) {
    if (end < glyphs.size() &&
        !is_space_between(glyphs[end - 1], glyphs[end], gaps[end].length() / height, usual)) {
      continue;
    }
    const Recognition part{{glyphs.begin() + first, glyphs.begin() + end}};
    const Interval room{std::max(gaps[first].end, glyphs[first].x - reach),
                        std::min(gaps[end].begin, glyphs[end - 1].x + reach)};
    const Interval extent = room.length() > 0 ? line.ink.tightened(room) : Interval{room.end, room.begin + 1};
    const bool is_border = !words.empty() && is_stem(part.text()) && line.ink.amount(extent) < kLeastStemInk;
    if (!is_border) words.push_back({logical_word(part.text()), extent, part.confidence()});
    first = end;
  }
  return words;
}

std::string line_text(std::span<const Word> words) {
  std::vector<std::string_view> texts(std::from_range, std::views::transform(words, &Word::text));
  const auto is_rightward = [](std::string_view word) {
    return !has_right_to_left(word) && std::ranges::any_of(to_utf32(word), is_letter);
  };
  const auto leftward_count = std::ranges::count_if(texts, has_right_to_left);
  if (leftward_count > 0 && leftward_count >= std::ranges::count_if(texts, is_rightward)) {
    to_logical_order(texts, is_rightward);
  } else if (leftward_count > 0) {
    std::ranges::reverse(texts);
    to_logical_order(texts, has_right_to_left);
  }
  return std::ranges::to<std::string>(std::views::join_with(texts, ' '));
}

}  // namespace bifolio::vision
