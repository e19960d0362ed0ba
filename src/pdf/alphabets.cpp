#include "pdf/alphabets.h"

#include <algorithm>
#include <cmath>

namespace bifolio::pdf {
namespace {

// In ems, as in most text faces.
constexpr float kAscenderHeight = 0.69F, kSmallLetterHeight = 0.45F;
constexpr float kNarrowestPitch = 0.51F;  // The Latin letters of CJK fonts are half an em wide, and no code.
constexpr float kWidestPitch = 0.65F, kPitchSlack = 0.02F;
constexpr float kPlausibleScale = 1.25F;  // Faces differ by less; a Type 3 font that differs more is scaled.
constexpr float kTallestString = 4;       // Even a matrix's bracket is seldom higher.

// Regular stems are up to 0.095 wide, those of capitals up to 0.11, and bold ones start at 0.114.
constexpr float kBoldStem = 0.11F, kBoldCapitalStem = 0.125F;
constexpr float kStemHeight = 0.22F;  // Above the serifs and below the bars.
constexpr std::string_view kWithStems = "linhrmIETLHFPD";

// As shares of the tallest letter.
constexpr float kShortLetter = 0.82F, kTallLetter = 0.92F, kDescender = 0.15F;
constexpr int kLeastContradictions = 3;
constexpr float kContradictedShare = 0.2F;

constexpr std::string_view kSmallLetters = "acemnorsuvwxz", kDescending = "gpqy", kMayDescend = "fgjpqyzJQ";

float tallest_of(const Alphabet& alphabet) {
  return std::ranges::max(alphabet.letters, {}, &Alphabet::Letter::rise).rise;
}

bool has_any(const Alphabet& alphabet, std::string_view letters) {
  return std::ranges::any_of(alphabet.letters, [&](const auto& l) { return letters.contains(l.letter); });
}

bool is_fixed_pitch(const Alphabet& alphabet) {
  if (!has_any(alphabet, "iljtfrI") || !has_any(alphabet, "mwaenodpuMW")) return false;
  const auto [narrowest, widest] = std::ranges::minmax(alphabet.letters, {}, &Alphabet::Letter::advance);
  return widest.advance - narrowest.advance < kPitchSlack && narrowest.advance > kNarrowestPitch &&
         widest.advance < kWidestPitch;
}

// The width of the first stroke that a level line cuts in a letter, in ems.
float stem_width(pdfium::Font* font, char letter) {
  pdfium::GlyphPath* path = FPDFFont_GetGlyphPath(font, letter, 1);
  const int count = FPDFGlyphPath_CountGlyphSegments(path);
  std::vector<float> crossings;
  Point from;
  for (int i = 0; i < count; ++i) {
    pdfium::Segment* segment = FPDFGlyphPath_GetGlyphPathSegment(path, i);
    const Point to = point_of(segment);
    if (FPDFPathSegment_GetType(segment) != pdfium::kSegmentMove &&
        (from.y < kStemHeight) != (to.y < kStemHeight))
      crossings.push_back(std::lerp(from.x, to.x, (kStemHeight - from.y) / (to.y - from.y)));
    from = to;
  }
  std::ranges::sort(crossings);
  return crossings.size() < 2 ? 0 : crossings[1] - crossings[0];
}

bool has_bold_stems(pdfium::Font* font, const Alphabet& alphabet) {
  for (const char letter : kWithStems)
    if (has_any(alphabet, {&letter, 1}))
      return stem_width(font, letter) > (is_upper(letter) ? kBoldCapitalStem : kBoldStem);
  return false;
}

// How many times larger the glyphs are than their nominal size.
float type3_scale(const Alphabet& alphabet) {
  const bool all_small = std::ranges::all_of(alphabet.letters, [](const auto& l) {
    return kSmallLetters.contains(l.letter) || kDescending.contains(l.letter);
  });
  const float scale = tallest_of(alphabet) / (all_small ? kSmallLetterHeight : kAscenderHeight);
  const bool is_plausible = scale < kPlausibleScale && scale > 1 / kPlausibleScale;
  return is_plausible || !std::isnormal(scale) || scale < 0 ? 1 : scale;
}

// For a page with no letters to measure: its Type 3 strings are about an em high.
float scale_by_ink(const Scene& scene) {
  std::vector<float> scales;
  for (const TextObject& text : scene.texts)
    if (scene.typefaces[text.typeface].type3 && !text.box.empty())
      scales.push_back(
          (std::abs(text.axis.x) > std::abs(text.axis.y) ? text.box.height() : text.box.width()) / text.size);
  if (scales.empty()) return 1;
  std::ranges::sort(scales);
  const float scale = scales[scales.size() / 2];
  return scale > kTallestString && std::isfinite(scale) ? scale : 1;
}

void scale_type3_text(Scene& scene, std::span<const Alphabet> alphabets) {
  std::vector<float> scales(alphabets.size(), 0);
  float usual_scale = scale_by_ink(scene);
  std::size_t most_letters = 0;
  for (std::size_t i = 0; i < alphabets.size(); ++i) {
    if (!scene.typefaces[i].type3 || alphabets[i].letters.empty()) continue;
    scales[i] = type3_scale(alphabets[i]);
    if (alphabets[i].letters.size() > most_letters) usual_scale = scales[i];
    most_letters = std::max(most_letters, alphabets[i].letters.size());
  }
  // A font of digits or symbols has nothing to measure, but comes from the same maker as the text's.
  for (TextObject& text : scene.texts)
    if (scene.typefaces[text.typeface].type3)
      text.size *= scales[text.typeface] > 0 ? scales[text.typeface] : usual_scale;
}

}  // namespace

void measure_typefaces(Scene& scene, std::span<const Alphabet> alphabets) {
  for (std::size_t i = 0; i < alphabets.size(); ++i) {
    if (alphabets[i].letters.empty()) continue;
    Typeface& typeface = scene.typefaces[i];
    typeface.font.monospace |= is_fixed_pitch(alphabets[i]);
    if (typeface.weight_unknown) typeface.font.bold = has_bold_stems(typeface.handle, alphabets[i]);
  }
  if (std::ranges::any_of(scene.typefaces, &Typeface::type3)) scale_type3_text(scene, alphabets);
}

bool contradicts_its_letters(const Alphabet& alphabet) {
  if (alphabet.letters.empty()) return false;
  const float tallest = tallest_of(alphabet);
  const auto is_short = [&](const Alphabet::Letter& l) { return l.rise < kShortLetter * tallest; };
  const auto descends = [&](const Alphabet::Letter& l) { return l.drop > kDescender * tallest; };
  // Fonts of capitals, and of small capitals, draw every letter alike.
  const bool has_short = std::ranges::any_of(alphabet.letters, is_short);
  const bool has_descenders =
      std::ranges::any_of(alphabet.letters, [&](const auto& l) { return descends(l) && is_short(l); });
  const auto is_wrong = [&](const Alphabet::Letter& l) {
    if (descends(l)) return !kMayDescend.contains(l.letter);
    if (is_upper(l.letter)) return is_short(l);
    if (kDescending.contains(l.letter)) return has_descenders;
    if (kSmallLetters.contains(l.letter)) return has_short && l.rise > kTallLetter * tallest;
    return has_descenders && is_short(l) && l.letter != 't';
  };
  const auto wrong = std::ranges::count_if(alphabet.letters, is_wrong);
  return wrong >= kLeastContradictions && wrong >= kContradictedShare * alphabet.letters.size();
}

}  // namespace bifolio::pdf
