#include "vision/recognition.h"

#include "model/unicode.h"

namespace bifolio::vision {

char32_t Glyph::character() const { return first_code_point(text); }

bool Glyph::is_weak() const {
  // A wrong letter shows in its word, and a wrong digit does not.
  constexpr float kSureDigit = 0.8F, kSureGlyph = 0.5F;
  return confidence < (is_digit(character()) ? kSureDigit : kSureGlyph);
}

std::string Recognition::text() const {
  std::string text;
  for (const Glyph& glyph : glyphs) {
    if (glyph.space_odds >= 1 && !text.empty()) text += ' ';
    text += glyph.text;
  }
  return text;
}

float Recognition::confidence() const {
  float sum = 0;
  for (const Glyph& glyph : glyphs) sum += glyph.confidence;
  return glyphs.empty() ? 0 : sum / glyphs.size();
}

}  // namespace bifolio::vision
