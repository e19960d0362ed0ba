// `layout` finds headings and paragraphs by changes of size and weight, so a scan must not show changes that
// are only noise. Each line is measured from its ink, by the letters that it is known to hold. Then the
// lines of the page are pulled onto the few sizes that have the most text.
#include "vision/typeface.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "model/unicode.h"
#include "vision/statistics.h"

namespace bifolio::vision {
namespace {

// Proportions of common typefaces, in ems.
constexpr float kCapitalHeight = 0.72F, kXHeight = 0.5F;
constexpr float kIdeographHeight = 0.94F, kIdeographDescent = 0.1F;
// An em as a share of the strip's height: usually, and at the least and most that can be believed.
constexpr float kUsualEm = 0.78F, kSmallestEm = 0.4F, kLargestEm = 1.25F;

constexpr float kSizeError = 0.09F;      // Of a long line, as a share of its size.
constexpr float kShortLineError = 0.3F;  // Added for one glyph; it falls with the root of their number.
constexpr float kPixelError = 0.7F;
constexpr float kBoldStroke = 1.17F;      // Against the page's usual stroke.
constexpr float kShortLineStroke = 0.2F;  // Added for one glyph, and falling in the same way.
constexpr std::size_t kGlyphsForWeight = 3;

bool is_square(char32_t c) {
  const bool is_hangul = c >= U'가' && c <= U'힣';
  return is_hangul || (is_unspaced(c) && is_letter(c));
}

bool is_low(char32_t c) { return std::u32string_view(U"acegmnopqrsuvwxyz").contains(c); }

bool has_square_glyphs(const TextLine& line) {
  const auto count = std::ranges::count_if(line.reading.glyphs, is_square, &Glyph::character);
  return 4 * count > line.reading.glyphs.size();
}

Typeface measure(const TextLine& line) {
  const Ink& ink = line.ink;
  const float height = line.strip.height;
  Typeface face{.baseline = ink.baseline()};
  if (has_square_glyphs(line)) {
    face.size = (ink.bottom() - ink.top()) / kIdeographHeight;
    face.baseline = ink.bottom() - kIdeographDescent * face.size;
  } else {
    std::u32string letters = to_utf32(line.reading.text());
    std::erase_if(letters, [](char32_t c) { return !is_letter(c) && !is_digit(c); });
    const float ascent = std::ranges::all_of(letters, is_low) ? kXHeight : kCapitalHeight;
    face.size = letters.empty() ? 0 : (ink.baseline() - ink.top()) / ascent;
  }
  if (face.size >= kSmallestEm * height && face.size <= kLargestEm * height) return face;
  return {kUsualEm * height, (1 + kCapitalHeight * kUsualEm) * height / 2};
}

// Takes the size with the most text around it, gives it to all lines within their error of it, and goes on
// with the rest.
void steady_sizes(std::span<const TextLine> lines, std::span<Typeface> faces) {
  std::vector<std::size_t> open(faces.size());
  std::ranges::iota(open, 0);
  std::ranges::stable_sort(open, {}, [&](auto i) { return faces[i].size; });
  const auto weight = [&](std::size_t i) { return static_cast<float>(lines[i].reading.glyphs.size()); };
  while (!open.empty()) {
    std::span<const std::size_t> densest;
    float most = 0, held = 0;
    for (std::size_t low = 0, high = 0; high < open.size(); ++high) {
      held += weight(open[high]);
      while (faces[open[low]].size * (1 + kSizeError) < faces[open[high]].size) held -= weight(open[low++]);
      if (held > most) most = held, densest = std::span(open).subspan(low, high - low + 1);
    }
    std::vector<Sample> sizes;
    for (const std::size_t i : densest) sizes.push_back({faces[i].size, weight(i)});
    const float size = median(std::move(sizes));
    std::erase_if(open, [&](std::size_t i) {
      const float error =
          std::max(kPixelError, size * std::hypot(kSizeError, kShortLineError / std::sqrt(weight(i))));
      if (std::abs(faces[i].size - size) > error) return false;
      faces[i].size = size;
      return true;
    });
  }
}

// Ideographs have thinner strokes than letters, so each kind is compared with its own.
void mark_bold(std::span<const TextLine> lines, std::span<Typeface> faces) {
  std::array<std::vector<Sample>, 2> strokes, sizes;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const float weight = lines[i].reading.glyphs.size();
    strokes[has_square_glyphs(lines[i])].push_back({lines[i].ink.stroke_width(), weight});
    sizes[has_square_glyphs(lines[i])].push_back({faces[i].size, weight});
  }
  const std::array usual_stroke{median(strokes[0]), median(strokes[1])},
      usual_size{median(sizes[0]), median(sizes[1])};
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const bool square = has_square_glyphs(lines[i]);
    // Blur keeps the strokes of small print from thinning in proportion.
    const float expected = usual_stroke[square] * std::max(1.F, faces[i].size / usual_size[square]);
    const std::size_t glyphs = lines[i].reading.glyphs.size() * (square ? 2 : 1);
    const float bold = kBoldStroke + kShortLineStroke / std::sqrt(static_cast<float>(glyphs));
    faces[i].bold = glyphs >= kGlyphsForWeight && lines[i].ink.stroke_width() > bold * expected;
  }
}

}  // namespace

std::vector<Typeface> typefaces_of(std::span<const TextLine> lines) {
  std::vector<Typeface> faces(lines.size());
  std::ranges::transform(lines, faces.begin(), measure);
  steady_sizes(lines, faces);
  mark_bold(lines, faces);
  return faces;
}

}  // namespace bifolio::vision
