#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/math/math.h"
#include "layout/math/parse.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

// In ems.
constexpr float kFurthestScript = 1.1f;   // From the baseline of the line.
constexpr float kHighestLimit = 2;        // The exponent of a tall bracket is as high.
constexpr float kLowestLimit = 3;         // It may have several rows.
constexpr float kLimitOverhang = 4;       // To either side of its operator.
constexpr float kTallestFraction = 1.6f;  // From the baseline of a numerator to that of its denominator.
constexpr float kWidestFraction = 8;
constexpr float kMatrixHeight = 1.7f;  // Of its brackets, at least.
constexpr float kWidestColumnGap = 4;
constexpr float kSlack = 0.15f;

constexpr int kLookBack = 4, kLongestLimit = 40;  // Runs.

bool is_big_operator(const Run& run) { return tex::role_of(first_code_point(run.text)) == tex::Role::big; }

// TeX draws the upper limit, then the operator, then the lower limit.
bool is_lower_limit(const PageContent& page, const TextLine& piece, const Run& run) {
  for (const int id : piece.runs | std::views::reverse | std::views::take(kLongestLimit)) {
    const Run& sign = page.runs[id];
    if (run.size >= kSmaller * sign.size) continue;
    if (is_big_operator(sign) || tex::is_function(sign.text))
      return run.baseline > sign.baseline && run.baseline < sign.baseline + kLowestLimit * sign.size &&
             x_overlap(sign.box, run.box) > -kLimitOverhang * sign.size;
    if (sign.size >= kSmaller * piece.size) break;
  }
  return false;
}

// The piece is as yet only the upper limit of this operator.
bool is_under_its_limit(const TextLine& piece, const Run& run) {
  return piece.size < kSmaller * run.size && is_big_operator(run) && run.baseline > piece.baseline &&
         run.baseline < piece.baseline + kHighestLimit * run.size &&
         std::abs(run.box.center().x - piece.box.center().x) < kSlack * run.size;
}

// Type that is raised at the end of a piece cannot belong to the next line, so it may stand further off.
bool is_script_of(const TextLine& piece, const Run& run) {
  const float rise = (piece.baseline - run.baseline) / piece.size;
  const bool at_end = run.box.right > piece.box.right - piece.size;
  return run.size < kSmaller * piece.size && run.box.left > piece.box.left + piece.size / 2 &&
         rise > -kFurthestScript && rise < (at_end ? kHighestLimit : kFurthestScript);
}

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
  if (run.box.left < piece.box.right - kWidestFraction * piece.size || shift > kLowestLimit) return false;
  const auto is_math = [&](int id) { return is_mathematical(page, page.runs[id]); };
  if (!is_mathematical(page, run) &&
      std::ranges::none_of(piece.runs | std::views::reverse | std::views::take(kLookBack), is_math))
    return false;
  if (is_script_of(piece, run) || is_lower_limit(page, piece, run) || is_under_its_limit(piece, run))
    return true;
  if (shift > kTallestFraction) return false;
  const Box around = run.box.grown(kWidestFraction * piece.size, piece.size);
  return std::ranges::any_of(bars_in(page, around, piece.size),
                             [&](const Box& bar) { return are_joined_by(bar, piece, run); });
}

const Run* bracket_open_after(const Run* bracket, const Run& run) {
  if (run.box.height() < kMatrixHeight * run.size || !is_stretched(run)) return bracket;
  if (!bracket) return run.text == "(" || run.text == "[" ? &run : nullptr;
  const bool closes = tex::role_of(first_code_point(run.text)) == tex::Role::close &&
                      std::abs(run.box.top - bracket->box.top) < kSlack * run.size;
  return closes ? nullptr : bracket;
}

bool is_in_matrix(const Run& bracket, const TextLine& piece, const Run& run) {
  const Box rows{bracket.box.center().x, bracket.box.top, piece.box.right + kWidestColumnGap * bracket.size,
                 bracket.box.bottom};
  return rows.contains(Point{run.box.left, run.box.center().y});
}

}  // namespace bifolio::layout
