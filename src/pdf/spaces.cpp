// A PDF need not write its spaces, and those that it writes need not show. So words are divided by the gaps
// that a reader sees, measured against the letter spacing around them.
#include "pdf/spaces.h"

#include <algorithm>
#include <cmath>

namespace bifolio::pdf {
namespace {

// All in ems.
constexpr float kGuessedGap = -0.05F;   // PDFium measures from the advance, which an italic f overhangs.
constexpr float kTightWordGap = 0.11F;  // After a small letter or a stop, where no font kerns that far.
constexpr float kUnspacedGap = 0.45F;   // Justified ideographs drift apart without becoming words.
constexpr float kLineShift = 0.75F;     // No super- or subscript lies further from its baseline.
constexpr float kStepBack = 1.0F;       // Accents and stacked scripts go back less than this.
constexpr float kLeastTracking = 0.07F, kMostTracking = 0.75F;
constexpr float kPhraseGap = 1.5F;

constexpr int kLeastTrackedGaps = 3;
constexpr float kTrackedShare = 0.8F;  // Of the gaps between letters; in plain text a fifth are wide.

float gap_between(const Glyph& previous, const Glyph& next) { return next.box.left - previous.box.right; }

// The extra space between the letters of a phrase, in points.
float tracking_of(std::span<const Glyph> phrase, float size) {
  std::vector<float> wide;
  int narrow = 0;
  for (std::size_t i = 1; i < phrase.size(); ++i) {
    const Glyph &previous = phrase[i - 1], &next = phrase[i];
    if (next.continues || next.space_before == Glyph::Space::written) continue;
    const float gap = gap_between(previous, next);
    if (gap < kLeastTracking * size) {
      if (++narrow > (1 - kTrackedShare) * phrase.size()) return 0;
    } else if (is_letter(previous.code) && is_letter(next.code)) {
      wide.push_back(gap);
    }
  }
  if (wide.size() < kLeastTrackedGaps || wide.size() < kTrackedShare * (wide.size() + narrow)) return 0;
  std::ranges::nth_element(wide, wide.begin() + wide.size() / 2);
  const float median = wide[wide.size() / 2];
  return median <= kMostTracking * size ? median : 0;
}

bool is_spaced(const Glyph& previous, const Glyph& next, float size, float tracking) {
  const float gap = (gap_between(previous, next) - tracking) / size;
  if (next.space_before == Glyph::Space::written) return true;
  if (next.continues || (is_combining(next.code) && !next.opens_cluster)) return false;
  if (previous.code >= 0x2E80 && is_unspaced(previous.code) && is_unspaced(next.code))
    return gap > kUnspacedGap;
  const bool guessed = next.space_before == Glyph::Space::guessed && tracking == 0;
  if (guessed) return gap > kGuessedGap;
  const bool may_end_word = is_lower(previous.code) || previous.code == ',' || previous.code == '.';
  const bool in_plain_text = previous.object == next.object && previous.code <= 'z' && may_end_word &&
                             is_letter(next.code) && tracking == 0;
  return gap > (in_plain_text ? kTightWordGap : kWordGap);
}

}  // namespace

bool share_line(const Glyph& previous, const Glyph& next, float size) {
  constexpr float kParallel = 0.9999F;
  return std::abs(next.baseline - previous.baseline) <= kLineShift * size &&
         previous.axis.x * next.axis.x + previous.axis.y * next.axis.y > kParallel;
}

void find_spaces(std::span<Glyph> glyphs, const Scene& scene) {
  for (std::size_t begin = 0, end = 0; begin < glyphs.size(); begin = end) {
    const TextObject& text = scene.texts[glyphs[begin].object];
    const auto carries_on = [&](const Glyph& previous, const Glyph& next, float size) {
      const float gap = gap_between(previous, next);
      return next.continues || (share_line(previous, next, size) && gap < kPhraseGap * size &&
                                next.box.right > previous.box.left - kStepBack * size);
    };
    const auto is_set_alike = [&](const TextObject& other) {
      return other.typeface == text.typeface && other.size == text.size && other.marks == text.marks;
    };
    for (end = begin + 1; end < glyphs.size(); ++end)
      if (!is_set_alike(scene.texts[glyphs[end].object]) ||
          !carries_on(glyphs[end - 1], glyphs[end], text.size))
        break;
    const Font& font = scene.typefaces[text.typeface].font;
    const float tracking = font.math ? 0 : tracking_of(glyphs.subspan(begin, end - begin), text.size);
    for (std::size_t i = begin; i < end; ++i) {
      if (i == 0) continue;
      const Glyph& previous = glyphs[i - 1];
      const float size = std::max(scene.texts[previous.object].size, scene.texts[glyphs[i].object].size);
      glyphs[i].spaced = (i == begin && !carries_on(previous, glyphs[i], size)) ||
                         is_spaced(previous, glyphs[i], size, i > begin ? tracking : 0);
    }
  }
}

}  // namespace bifolio::pdf
