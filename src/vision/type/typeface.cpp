#include "vision/type/typeface.h"

#include <array>
#include <cmath>
#include <ranges>

#include "model/unicode.h"
#include "vision/statistics.h"
#include "vision/type/code.h"
#include "vision/type/size.h"

namespace bifolio::vision {
namespace {

constexpr float kBoldStroke = 1.17F;      // Against the page's usual stroke.
constexpr float kShortLineStroke = 0.2F;  // Added for one glyph, and falling in the same way.
constexpr std::size_t kGlyphsForWeight = 3;
constexpr float kItalicSlant = 0.02F;
constexpr std::ptrdiff_t kLettersForSlant = 4;
constexpr float kLetterShare = 0.75F;  // A formula leans too, but has more signs and digits.

// Ideographs have thinner strokes than letters, so each kind is compared with its own. Code has thicker ones.
void mark_bold(std::span<const TextLine> lines, std::span<Typeface> faces) {
  const auto is_text = [](const auto& pair) { return std::get<1>(pair).style != Typeface::Style::code; };
  auto text = std::views::zip(lines, faces) | std::views::filter(is_text);
  std::array<std::vector<Sample>, 2> strokes, sizes;
  for (const auto& [line, face] : text) {
    const float weight = line.recognition.glyphs.size();
    strokes[has_square_glyphs(line)].push_back({line.ink.stroke_width(), weight});
    sizes[has_square_glyphs(line)].push_back({face.size, weight});
  }
  const std::array usual_stroke{median(strokes[0]), median(strokes[1])},
      usual_size{median(sizes[0]), median(sizes[1])};
  for (const auto& [line, face] : text) {
    const bool square = has_square_glyphs(line);
    // Blur keeps the strokes of small print from thinning in proportion.
    const float expected = usual_stroke[square] * std::max(1.F, face.size / usual_size[square]);
    const std::size_t glyphs = line.recognition.glyphs.size() * (square ? 2 : 1);
    const float bold = kBoldStroke + kShortLineStroke / std::sqrt(static_cast<float>(glyphs));
    if (glyphs >= kGlyphsForWeight && line.ink.stroke_width() > bold * expected)
      face.style = Typeface::Style::bold;
  }
}

bool leans(const TextLine& line) {
  const auto is_cased = [](char32_t c) { return is_lower(c) || is_upper(c); };
  const auto letters = std::ranges::count_if(line.recognition.glyphs, is_cased, &Glyph::character);
  return line.ink.slant() > kItalicSlant && letters >= kLettersForSlant &&
         letters > kLetterShare * line.recognition.glyphs.size();
}

// Where most lines lean, it is the hand or the camera that does.
void mark_italic(std::span<const TextLine> lines, std::span<Typeface> faces) {
  const auto is_upright = [](const TextLine& line) { return line.ink.slant() < 0; };
  if (2 * std::ranges::count_if(lines, is_upright) < std::ssize(lines)) return;
  for (const auto& [line, face] : std::views::zip(lines, faces))
    if (face.style == Typeface::Style::regular && leans(line)) face.style = Typeface::Style::italic;
}

}  // namespace

std::vector<Typeface> typefaces_of(std::span<const TextLine> lines) {
  std::vector<Typeface> faces;
  faces.reserve(lines.size());
  for (const auto& [size, is_code] : std::views::zip(sizes_of(lines), find_code(lines)))
    faces.push_back({size.em, size.baseline, is_code ? Typeface::Style::code : Typeface::Style::regular});
  mark_bold(lines, faces);
  mark_italic(lines, faces);
  return faces;
}

}  // namespace bifolio::vision
