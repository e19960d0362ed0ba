#include "layout/math/neighbours.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace bifolio::layout {
namespace {

constexpr float kLineGap = 0.55f;   // Ems between the letters of two single-spaced lines, at most.
constexpr float kLineSlack = 0.2f;  // Ems by which a gap may exceed the usual one.
constexpr float kFullLine = 25;     // Ems.
constexpr float kWordGap = 0.8f;    // Ems. Less than a gutter.
constexpr float kIndent = 3;        // Ems, of a paragraph's first line.
constexpr float kReach = 2;         // Ems from a band to the middle of the next line.
constexpr std::size_t kMostNeighbours = 64, kFewestGaps = 3;

float middle(const MathBand* band) { return band->box.center().y; }

// The median gap under full lines, in ems. It is wide in a manuscript.
float usual_line_gap(std::span<const MathBand* const> text) {
  std::vector<float> gaps;
  for (const auto [above, below] : std::views::pairwise(text))
    if (below == above + 1 && above->box.width() > kFullLine * above->size &&
        std::abs(above->box.right - below->box.right) < kLineSlack * above->size)
      gaps.push_back((below->box.top - above->box.bottom) / above->size);
  std::ranges::sort(gaps);
  return gaps.size() < kFewestGaps ? 0 : gaps[gaps.size() / 2];
}

}  // namespace

Neighbours::Neighbours(const PageContent& page, std::span<const MathBand> bands) {
  for (const MathBand& band : bands)
    if (count_text_words(page, band.runs) > 0) text_.push_back(&band);
  line_gap_ = std::max(kLineGap, usual_line_gap(text_) + kLineSlack);
  std::ranges::sort(text_, {}, middle);
}

bool Neighbours::has_text_beside(const MathBand& band) const {
  return std::ranges::any_of(near(band), [&](const MathBand* text) {
    return text != &band && y_overlap(band.box, text->box) > text->size / 2 &&
           x_overlap(band.box, text->box) > -kWordGap * text->size;
  });
}

bool Neighbours::is_in_paragraph(const MathBand& band) const {
  return std::ranges::any_of(near(band), [&](const MathBand* text) {
    const float indent = (band.box.left - text->box.left) / band.size;
    return text != &band && -y_overlap(band.box, text->box) < line_gap_ * band.size && indent < kLineGap &&
           indent > -kIndent;
  });
}

std::span<const MathBand* const> Neighbours::near(const MathBand& band) const {
  const Box reach = band.box.grown(0, kReach * band.size);
  const auto first = std::ranges::lower_bound(text_, reach.top, {}, middle);
  const auto last = std::ranges::upper_bound(first, text_.end(), reach.bottom, {}, middle);
  return {first, std::min<std::size_t>(last - first, kMostNeighbours)};
}

}  // namespace bifolio::layout
