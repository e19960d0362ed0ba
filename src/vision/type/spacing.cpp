#include "vision/type/spacing.h"

#include <ranges>
#include <span>

#include "model/unicode.h"

namespace bifolio::vision {
namespace {

constexpr float kLeastSpread = 2;  // Squared ems: a word of five letters.
// In squared steps of the recogniser, for each glyph. Rounding to whole steps alone gives a twelfth.
constexpr float kEvenError = 0.17F;
constexpr float kClearlyBetter = 2;

// A least-squares line through the places of glyphs against the widths before them. Spaces stretch, so each
// word starts where it likes, and only the slope is shared.
class Fit {
 public:
  void add(std::span<const Glyph> word, float (*width_of)(char32_t)) {
    double pen = 0, x = 0, y = 0;
    for (const Glyph& glyph : word) {
      const double width = width_of(glyph.character()), middle = pen + width / 2;
      pen += width;
      const double place = glyph.x;
      x += middle;
      y += place;
      xx_ += middle * middle;
      xy_ += middle * place;
      yy_ += place * place;
    }
    xx_ -= x * x / word.size();
    xy_ -= x * y / word.size();
    yy_ -= y * y / word.size();
    freedom_ += word.size() - 1;
  }

  double spread() const { return xx_; }
  double slope() const { return xy_ / xx_; }
  double mean_square_error() const { return (yy_ - xy_ * slope()) / freedom_; }

 private:
  double xx_ = 0, xy_ = 0, yy_ = 0, freedom_ = 0;
};

}  // namespace

float usual_width(char32_t c) {
  const auto among = [&](std::u32string_view set) { return set.contains(c); };
  if (is_unspaced(c)) return 1;
  if (among(U"ijl.,:;'’!|I")) return 0.26F;
  if (among(U"ftr()[]{}-/\\")) return 0.33F;
  if (among(U"mMW%@")) return 0.85F;
  return is_upper(c) || c == 'w' ? 0.68F : 0.51F;
}

LetterSpacing spacing_of(const Recognition& recognition) {
  const auto one_word = [](const Glyph&, const Glyph& next) { return next.space_odds < kPossibleSpace; };
  Fit proportional, fixed;
  for (const std::span<const Glyph> word : std::views::chunk_by(recognition.glyphs, one_word)) {
    proportional.add(word, usual_width);
    fixed.add(word, [](char32_t) { return 1.F; });
  }
  if (proportional.spread() < kLeastSpread) return {};
  const float step = recognition.glyphs.front().step;
  const bool even = fixed.mean_square_error() < kEvenError * step * step;
  const bool better = proportional.mean_square_error() > kClearlyBetter * fixed.mean_square_error();
  return LetterSpacing(proportional.slope(), even != better ? Pitch::unknown
                                             : even         ? Pitch::fixed
                                                            : Pitch::proportional);
}

}  // namespace bifolio::vision
