#include "vision/reading.h"

#include <algorithm>

#include "model/unicode.h"

namespace bifolio::vision {

char32_t Glyph::character() const { return first_code_point(text); }

std::string Reading::text() const {
  std::string text;
  for (const Glyph& glyph : glyphs) {
    if (glyph.space_odds >= 1 && !text.empty()) text += ' ';
    text += glyph.text;
  }
  return text;
}

bool Reading::is_crowded() const {
  constexpr float kLeastPitch = 1.35F, kRoomyRepeat = 2.6F;  // In steps.
  if (glyphs.size() < 2) return false;
  const auto is_tight_repeat = [](const Glyph& a, const Glyph& b) {
    return is_digit(a.character()) && a.text == b.text && b.x - a.x < kRoomyRepeat * a.step;
  };
  return glyphs.back().x - glyphs.front().x < kLeastPitch * glyphs.front().step * (glyphs.size() - 1) ||
         std::ranges::adjacent_find(glyphs, is_tight_repeat) != glyphs.end();
}

float Reading::confidence() const {
  float sum = 0;
  for (const Glyph& glyph : glyphs) sum += glyph.confidence;
  return glyphs.empty() ? 0 : sum / glyphs.size();
}

}  // namespace bifolio::vision
