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
constexpr std::size_t kLeastKinds = 5;  // And so are a few signs, however often they repeat.
constexpr float kUnknownShare = 0.3F;
constexpr float kAccentedShare = 0.7F;  // Cyrillic or Greek read as Latin-1; no language comes near.
constexpr float kOddWordShare = 0.25F;
constexpr int kLeastAccented = 20;
constexpr float kJoinedGap = 3;  // Ems between words that are read as one strip.

struct Tally {
  int glyphs = 0, unknown = 0, unmapped = 0, accented = 0;
  std::vector<float> unknown_widths;  // Stand in for the identities of unknown glyphs.
};

void count(Tally& tally, const Glyph& glyph) {
  ++tally.glyphs;
  tally.unmapped += !glyph.mapped;
  if (glyph.code < 0xC0) return;
  tally.accented += glyph.code <= 0xFF && is_letter(glyph.code);
  // The ligatures of TeX's text fonts are only a guess at unmapped codes.
  if (glyph.code != kReplacementCharacter && glyph.mapped) return;
  ++tally.unknown;
  const float width = std::round(glyph.box.width() * 20);
  if (tally.unknown_widths.size() < kLeastKinds && !std::ranges::contains(tally.unknown_widths, width))
    tally.unknown_widths.push_back(width);
}

bool is_odd(std::string_view word) {
  bool has_vowel = false, is_chaotic = false;
  for (std::size_t i = 0; i < word.size(); ++i) {
    const auto c = static_cast<unsigned char>(word[i]);
    has_vowel |= c >= 0x80 || std::string_view("aeiouyAEIOUY").contains(c);
    if (i == 0 || i + 1 == word.size() || c >= 0x80) continue;
    is_chaotic |=
        (is_upper(c) && is_lower(word[i - 1] & 0x7F)) || std::string_view("\\^`{|}~#$@!?;<>").contains(c);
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

bool is_garbled(const Tally& tally, const Alphabet& alphabet, std::span<const Word> words, int typeface) {
  if (tally.glyphs < kLeastGlyphs) return false;
  constexpr int kLongText = 200;  // So many unknown glyphs of one width are ideographs or typewriting.
  if (tally.unknown >= kUnknownShare * tally.glyphs &&
      (tally.unknown_widths.size() >= kLeastKinds || tally.unknown >= kLongText))
    return true;
  if (tally.accented >= kLeastAccented && tally.accented >= kAccentedShare * tally.glyphs) return true;
  return contradicts_its_letters(alphabet) &&
         (2 * tally.unmapped > tally.glyphs || has_odd_words(words, typeface));
}

}  // namespace

std::vector<Unread> drop_garbled_words(std::vector<Word>& words, const Scene& scene,
                                       std::span<const Alphabet> alphabets) {
  std::vector<Tally> tallies(alphabets.size());
  for (const Word& word : words)
    for (const Glyph& glyph : word.glyphs) count(tallies[word.run.font], glyph);
  std::vector<bool> garbled(tallies.size());
  for (int i = 0; i < tallies.size(); ++i)
    garbled[i] =
        scene.typefaces[i].repertoire == Repertoire::text && is_garbled(tallies[i], alphabets[i], words, i);
  if (!std::ranges::contains(garbled, true)) return {};

  std::vector<Unread> areas;
  std::vector<bool> doomed(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Run& run = words[i].run;
    if (!garbled[run.font]) continue;
    doomed[i] = true;
    const Box box = run.box.grown(run.size / 4, run.size / 8);
    const bool adjoins = !areas.empty() && y_overlap(areas.back().box, box) > box.height() / 2 &&
                         x_overlap(areas.back().box, box) > -kJoinedGap * run.size;
    if (adjoins) {
      areas.back().box = unite(areas.back().box, box);
    } else {
      areas.push_back({Unread::Cause::garbled_font, box});
    }
  }
  erase_words(words, doomed);
  return areas;
}

}  // namespace bifolio::pdf
