// `layout` finds headings and paragraphs by changes of size, so a scan must not show changes that are only
// noise. A line has up to three measures, and each can deceive: the top of its ink by a raised note mark, the
// height of its small letters by an underline, and their widths by loose setting. They seldom do so together,
// so the middle one counts. Then the lines of the page are pulled onto the few sizes that have the most text.
#include "vision/type/size.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "model/unicode.h"
#include "vision/statistics.h"
#include "vision/type/spacing.h"

namespace bifolio::vision {
namespace {

// Proportions of common typefaces, in ems.
constexpr float kCapitalHeight = 0.72F, kXHeight = 0.5F;
constexpr float kIdeographHeight = 0.94F, kIdeographDescent = 0.1F;
// An em as a share of the rectangle's height: usually, and at the least and most that can be believed.
constexpr float kUsualEm = 0.78F, kSmallestEm = 0.4F, kLargestEm = 1.25F;

constexpr float kSizeError = 0.09F;      // Of a long line, as a share of its size.
constexpr float kShortLineError = 0.3F;  // Added for one glyph; it falls with the root of their number.
constexpr float kPixelError = 0.7F;

constexpr std::ptrdiff_t kFewestLow = 3;

bool is_square(char32_t c) {
  const bool is_hangul = c >= U'가' && c <= U'힣';
  return is_hangul || (is_unspaced(c) && is_letter(c));
}

bool is_low(char32_t c) { return std::u32string_view(U"acegmnopqrsuvwxyz").contains(c); }

// The em by each measure; 0 where the line does not offer it.
struct Measures {
  float tall_letters = 0, low_letters = 0, widths = 0;
  float baseline = 0;
};

Measures measure(const TextLine& line) {
  const Ink& ink = line.ink;
  const float height = line.rect.height;
  Measures found{.baseline = ink.baseline()};
  if (has_square_glyphs(line)) {
    found.tall_letters = (ink.bottom() - ink.top()) / kIdeographHeight;
    found.baseline = ink.bottom() - kIdeographDescent * found.tall_letters;
  } else {
    std::u32string letters = to_utf32(line.recognition.text());
    std::erase_if(letters, [](char32_t c) { return !is_letter(c) && !is_digit(c); });
    const auto low = std::ranges::count_if(letters, is_low);
    if (!letters.empty())
      found.tall_letters =
          (ink.baseline() - ink.top()) / (low == std::ssize(letters) ? kXHeight : kCapitalHeight);
    if (low >= kFewestLow && 2 * low >= std::ssize(letters))
      found.low_letters = (ink.baseline() - ink.mean_line()) / kXHeight;
    found.widths = spacing_of(line.recognition).em;
  }
  if (found.tall_letters >= kSmallestEm * height && found.tall_letters <= kLargestEm * height) return found;
  return {.tall_letters = kUsualEm * height, .baseline = (1 + kCapitalHeight * kUsualEm) * height / 2};
}

// Typefaces differ in their proportions, so a measure is scaled to agree with the tall letters over the page.
void calibrate(std::span<const TextLine> lines, std::span<Measures> measures, float Measures::* measure) {
  std::vector<Sample> ratios;
  for (const auto& [line, found] : std::views::zip(lines, measures)) {
    if (found.*measure > 0)
      ratios.push_back({found.tall_letters / found.*measure, 1.F * line.recognition.glyphs.size()});
  }
  const float ratio = median(std::move(ratios));
  for (Measures& found : measures) found.*measure *= ratio;
}

// The page's usual size stands in for a missing measure, so a line differs only if both of the others say so.
float middle_of(const Measures& found, float usual) {
  if (found.low_letters <= 0 && found.widths <= 0) return found.tall_letters;
  const auto [least, most] = std::minmax(
      {found.low_letters > 0 ? found.low_letters : usual, found.widths > 0 ? found.widths : usual});
  return std::clamp(found.tall_letters, least, most);
}

// Takes the size with the most text around it, gives it to all lines within their error of it, and goes on
// with the rest.
void steady_sizes(std::span<const TextLine> lines, std::span<TypeSize> sizes) {
  std::vector<std::size_t> open(sizes.size());
  std::ranges::iota(open, 0);
  std::ranges::stable_sort(open, {}, [&](auto i) { return sizes[i].em; });
  const auto weight = [&](std::size_t i) { return static_cast<float>(lines[i].recognition.glyphs.size()); };
  while (!open.empty()) {
    std::span<const std::size_t> densest;
    float most = 0, held = 0;
    for (std::size_t low = 0, high = 0; high < open.size(); ++high) {
      held += weight(open[high]);
      while (sizes[open[low]].em * (1 + kSizeError) < sizes[open[high]].em) held -= weight(open[low++]);
      if (held > most) most = held, densest = std::span(open).subspan(low, high - low + 1);
    }
    std::vector<Sample> samples;
    for (const std::size_t i : densest) samples.push_back({sizes[i].em, weight(i)});
    const float size = median(std::move(samples));
    std::erase_if(open, [&](std::size_t i) {
      const float error =
          std::max(kPixelError, size * std::hypot(kSizeError, kShortLineError / std::sqrt(weight(i))));
      if (std::abs(sizes[i].em - size) > error) return false;
      sizes[i].em = size;
      return true;
    });
  }
}

}  // namespace

bool has_square_glyphs(const TextLine& line) {
  const auto count = std::ranges::count_if(line.recognition.glyphs, is_square, &Glyph::character);
  return 4 * count > line.recognition.glyphs.size();
}

std::vector<TypeSize> sizes_of(std::span<const TextLine> lines) {
  std::vector<Measures> measures(std::from_range, std::views::transform(lines, measure));
  calibrate(lines, measures, &Measures::low_letters);
  calibrate(lines, measures, &Measures::widths);
  std::vector<Sample> tall;
  for (const auto& [line, found] : std::views::zip(lines, measures))
    tall.push_back({found.tall_letters, 1.F * line.recognition.glyphs.size()});
  const float usual = median(std::move(tall));

  std::vector<TypeSize> sizes;
  sizes.reserve(lines.size());
  for (const Measures& found : measures) sizes.push_back({middle_of(found, usual), found.baseline});
  steady_sizes(lines, sizes);
  return sizes;
}

}  // namespace bifolio::vision
