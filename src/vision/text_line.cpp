#include "vision/text_line.h"

#include <algorithm>

#include "model/unicode.h"

namespace bifolio::vision {
namespace {

constexpr float kPhraseLength = 2.5F;  // In heights.

constexpr float kLowestInk = 0.2F;
constexpr int kLowestRect = 7;  // Pixels.

// Greek prose, read with only the letters of mathematics, comes out confident and wrong.
bool is_greek_prose(const Recognition& recognition) {
  constexpr int kLeastLetters = 6;
  const auto is_greek = [](char32_t c) { return c >= U'Α' && c <= U'ω'; };
  const auto count = std::ranges::count_if(recognition.glyphs, is_greek, &Glyph::character);
  return count >= kLeastLetters && 2 * count > recognition.glyphs.size();
}

float explained_share(const TextLine& line) {
  const float reach = kGlyphReach * line.rect.height;
  float explained = 0, done = 0;
  for (const Glyph& glyph : line.recognition.glyphs) {
    explained += line.ink.amount({std::max(done, glyph.x - reach), glyph.x + reach});
    done = glyph.x + reach;
  }
  const float all = line.ink.amount({0, 1.F * line.rect.length});
  return all > 0 ? explained / all : 1;
}

}  // namespace

bool TextLine::is_phrase() const {
  const bool is_rule = rect.height < kLowestRect || ink.bottom() - ink.top() < kLowestInk * rect.height;
  return rect.elongation() >= kPhraseLength && !is_rule;
}

float TextLine::pitch() const {
  const std::vector<Glyph>& glyphs = recognition.glyphs;
  if (glyphs.size() < 2) return rect.elongation();
  return (glyphs.back().x - glyphs.front().x) / (glyphs.size() - 1) / rect.height;
}

float legibility_of(const TextLine& line, bool knows_greek) {
  if (!knows_greek && is_greek_prose(line.recognition)) return 0;
  return line.recognition.confidence() * explained_share(line);
}

float illegible_share(std::span<const TextLine> lines) {
  float all = 0, illegible = 0;
  for (const TextLine& line : lines) {
    all += line.rect.elongation();
    if (line.is_illegible_phrase()) illegible += line.rect.elongation();
  }
  return all > 0 ? illegible / all : 0;
}

}  // namespace bifolio::vision
