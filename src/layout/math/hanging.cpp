#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/math/math.h"
#include "layout/math/parse.h"

namespace bifolio::layout {
namespace {

// In ems.
constexpr float kHighestScript = 1.1f;    // From the baseline of the line.
constexpr float kTallestFraction = 1.6f;  // From the baseline of a numerator to that of its denominator.
constexpr float kWidestFraction = 8;
constexpr float kSlack = 0.15f;
constexpr int kLookBack = 4;  // Runs.

bool is_on_axis(const Box& bar, float baseline, float size) {
  return std::abs(bar.center().y - baseline + kAxisHeight * size) < kSlack * size;
}

// A line that opens with a fraction has as yet only the baseline of its numerator.
bool are_joined_by(const Box& bar, const TextLine& piece, const Run& run) {
  const bool spans_run = x_overlap(bar, run.box) > run.box.width() / 2;
  if (is_on_axis(bar, piece.baseline, piece.size)) return spans_run;
  const bool opens_line = bar.left < piece.box.left + kSlack * piece.size &&
                          std::abs(bar.center().x - piece.box.center().x) < piece.size / 2 &&
                          bar.top > piece.box.top && bar.top < piece.box.bottom + piece.size / 2;
  return opens_line && (spans_run ? run.baseline > bar.bottom : is_on_axis(bar, run.baseline, run.size));
}

}  // namespace

bool hangs_in_formula(const PageContent& page, const TextLine& piece, const Run& run) {
  const float shift = std::abs(run.baseline - piece.baseline) / piece.size;
  if (run.box.left < piece.box.right - kWidestFraction * piece.size || shift > kTallestFraction) return false;
  const auto is_math = [&](int id) { return is_mathematical(page, page.runs[id]); };
  if (!is_mathematical(page, run) &&
      std::ranges::none_of(piece.runs | std::views::reverse | std::views::take(kLookBack), is_math))
    return false;
  if (run.size < kSmaller * piece.size && shift < kHighestScript &&
      run.box.left > piece.box.left + piece.size / 2)
    return true;
  const Box around = run.box.grown(kWidestFraction * piece.size, piece.size);
  return std::ranges::any_of(bars_in(page, around, piece.size),
                             [&](const Box& bar) { return are_joined_by(bar, piece, run); });
}

}  // namespace bifolio::layout
