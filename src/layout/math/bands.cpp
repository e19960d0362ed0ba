#include "layout/math/bands.h"

#include <algorithm>

#include "layout/math/atom.h"
#include "layout/math/parse.h"

namespace bifolio::layout {
namespace {

constexpr float kSharedHeight = 0.1f;  // Ems. Lines of text share none.
constexpr float kStackGap = 0.9f;      // Ems between a numerator and its denominator, or a sum and its limit.
constexpr float kNarrowStack = 14;     // Ems. No limit is wider, while most lines of text are.

bool is_stacked(const PageContent& page, const Band& a, const Band& b, const Run& newest) {
  const float size = std::max(a.size, b.size), gap = -y_overlap(a.box, b.box);
  if (gap > kStackGap * size || x_overlap(a.box, b.box) <= 0) return false;
  const Run& last = page.runs[a.runs.back()];
  if (is_stretched(newest) && (is_stretched(last) ? gap < size / 10 : a.size < kSmaller * size))
    return gap < size / 2;
  if (b.size < kSmaller * a.size && gap < size / 2 && (is_stretched(last) || tex::is_function(last.text)))
    return true;
  if (!is_mathematical(page, last) && a.box.width() > kNarrowStack * size) return false;
  const Box between{std::min(a.box.left, b.box.left), std::min(a.box.bottom, b.box.bottom),
                    std::max(a.box.right, b.box.right) + kNarrowStack * size, std::max(a.box.top, b.box.top)};
  return std::ranges::any_of(bars_in(page, between.grown(kNarrowStack * size, 0), size), [&](const Box& bar) {
    return bar.grown(size / 4, size).contains(a.box.center()) && bar.width() > a.box.width() - size / 2 &&
           std::abs(bar.center().x - a.box.center().x) < size / 2 && b.box.left > bar.left - size / 4 &&
           (bar.width() < a.box.width() + size || b.box.left < bar.left + size / 2);
  });
}

}  // namespace

std::vector<Band> find_bands(const PageContent& page, RunIds runs) {
  std::vector<Band> bands;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run& run = page.runs[runs[i]];
    Band band{runs.subspan(i, 1), body_of(run), run.size};
    while (!bands.empty()) {
      const Band& before = bands.back();
      if (y_overlap(before.box, band.box) <= kSharedHeight * std::min(before.size, band.size) &&
          (band.runs.size() > 1 || !is_stacked(page, before, band, run)))
        break;
      band = {RunIds(before.runs.begin(), band.runs.end()), unite(before.box, band.box),
              std::max(before.size, band.size)};
      bands.pop_back();
    }
    bands.push_back(band);
  }
  return bands;
}

}  // namespace bifolio::layout
