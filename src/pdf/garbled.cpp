// A font without a usable map yields codes that are no characters, or characters that are not the ones drawn.
// The first is plain to see. The second needs two witnesses, since identifiers, gene sequences and base64 are
// odd as words, and script faces are odd as shapes: the words must look like no language, and the glyphs must
// not have the heights of the letters that they claim to be.
#include "pdf/garbled.h"

#include <algorithm>

#include "pdf/alphabets.h"

namespace bifolio::pdf {
namespace {

constexpr int kLeastGlyphs = 8;         // Fewer are bullets and symbols, not text.
constexpr std::size_t kLeastKinds = 6;  // And so are a few signs, however often they repeat.
constexpr float kUselessShare = 0.4F;   // With this share of unknown glyphs, the others are not believed.
constexpr float kDamagedShare = 0.05F;  // With this share, the words that have one are read again.
constexpr float kAccentedShare = 0.7F;  // Cyrillic or Greek read as Latin-1; no language comes near.
constexpr int kLeastAccented = 20;
constexpr float kOddWordShare = 0.25F;
constexpr float kJoinedGap = 3;  // Ems between words that are read as one strip.

enum class State : std::uint8_t { sound, damaged, useless };

struct Tally {
  int glyphs = 0, unmapped = 0, accented = 0;
  int unknown = 0, guessed = 0;
  std::vector<char32_t> kinds;  // Some of the codes of the unknown and guessed glyphs.
};

bool is_unknown(const Glyph& glyph) { return glyph.code == kReplacementCharacter; }

void count(Tally& tally, const Glyph& glyph) {
  ++tally.glyphs;
  tally.unmapped += !glyph.mapped;
  if (glyph.code < 0xC0) return;
  tally.accented += glyph.code <= 0xFF && is_letter(glyph.code);
  if (!is_unknown(glyph) && glyph.mapped) return;
  ++(is_unknown(glyph) ? tally.unknown : tally.guessed);
  if (tally.kinds.size() < kLeastKinds && !std::ranges::contains(tally.kinds, glyph.reported))
    tally.kinds.push_back(glyph.reported);
}

bool is_odd(std::string_view word) {
  constexpr std::string_view kVowels = "aeiouyAEIOUY", kNeverInWords = "\\^`{|}~#$@!?;<>";
  bool has_vowel = false, is_chaotic = false;
  for (std::size_t i = 0; i < word.size(); ++i) {
    const char c = word[i];
    has_vowel |= (c & 0x80) || kVowels.contains(c);
    if (i == 0 || i + 1 == word.size() || ((c | word[i - 1]) & 0x80)) continue;
    is_chaotic |= (is_upper(c) && is_lower(word[i - 1])) || kNeverInWords.contains(c);
  }
  return is_chaotic || !has_vowel;
}

bool has_odd_words(std::span<const Word> words, int typeface) {
  int all = 0, odd = 0;
  for (const Word& word : words) {
    if (word.run.font != typeface || word.glyphs.size() < 3) continue;
    if (std::ranges::none_of(word.glyphs, is_letter, &Glyph::code)) continue;
    ++all;
    odd += is_odd(word.run.text);
  }
  return odd > 0 && odd >= kOddWordShare * all;
}

State state_of(const Tally& tally, const Alphabet& alphabet, std::span<const Word> words, int typeface) {
  if (tally.glyphs < kLeastGlyphs) return State::sound;
  const bool is_varied = tally.kinds.size() >= kLeastKinds;
  const bool is_useless =
      (is_varied && tally.unknown + tally.guessed >= kUselessShare * tally.glyphs) ||
      (tally.accented >= kLeastAccented && tally.accented >= kAccentedShare * tally.glyphs) ||
      (contradicts_its_letters(alphabet) &&
       (2 * tally.unmapped > tally.glyphs || has_odd_words(words, typeface)));
  if (is_useless) return State::useless;
  const bool is_damaged =
      is_varied && tally.unknown >= std::max<float>(kLeastGlyphs, kDamagedShare * tally.glyphs);
  return is_damaged ? State::damaged : State::sound;
}

// OCR reads whole words, so the parts of one that are in a sound font go with the rest.
void spread_over_words(std::span<const Word> words, std::vector<bool>& doomed) {
  for (std::size_t begin = 0, end = 0; begin < words.size(); begin = end) {
    for (end = begin + 1; end < words.size() && !words[end].run.space_before &&
                          words[end].run.baseline == words[begin].run.baseline;)
      ++end;
    if (std::ranges::contains(doomed.begin() + begin, doomed.begin() + end, true))
      std::fill(doomed.begin() + begin, doomed.begin() + end, true);
  }
}

void add_area(std::vector<Unread>& areas, const Run& run) {
  const Box box = run.box.grown(run.size / 8, run.size / 8);
  const bool adjoins = !areas.empty() && y_overlap(areas.back().box, box) > box.height() / 2 &&
                       x_overlap(areas.back().box, box) > -kJoinedGap * run.size;
  if (adjoins) {
    areas.back().box = unite(areas.back().box, box);
  } else {
    areas.push_back({Unread::Cause::garbled_font, box});
  }
}

}  // namespace

std::vector<Unread> drop_garbled_words(std::vector<Word>& words, const Scene& scene,
                                       std::span<const Alphabet> alphabets) {
  std::vector<Tally> tallies(alphabets.size());
  for (const Word& word : words)
    for (const Glyph& glyph : word.glyphs) count(tallies[word.run.font], glyph);
  std::vector<State> states(tallies.size());
  for (int i = 0; i < tallies.size(); ++i)
    if (scene.typefaces[i].repertoire == Repertoire::text)
      states[i] = state_of(tallies[i], alphabets[i], words, i);
  if (std::ranges::count(states, State::sound) == std::ssize(states)) return {};

  std::vector<bool> doomed;
  for (const Word& word : words) {
    const State state = states[word.run.font];
    doomed.push_back(state == State::useless ||
                     (state == State::damaged && std::ranges::any_of(word.glyphs, is_unknown)));
  }
  spread_over_words(words, doomed);
  std::vector<Unread> areas;
  for (std::size_t i = 0; i < words.size(); ++i)
    if (doomed[i]) add_area(areas, words[i].run);
  erase_words(words, doomed);
  return areas;
}

}  // namespace bifolio::pdf
