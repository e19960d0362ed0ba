#include "vision/tables/split_runs.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "model/unicode.h"
#include "vision/type/spacing.h"

namespace bifolio::vision {
namespace {

constexpr float kEdgeOfWord = 0.5F;  // Ems: a word's box overshoots its letters by less.

constexpr float kCrossedShare = 0.7F;  // Of its height, which has room for ascenders and descenders.

constexpr float kSeamReach = 0.8F;  // Ems.

// A fold or a pen stroke passes over words and amounts too, and those must stay whole.
bool is_seam(char32_t left, char32_t right) {
  return left == U'|' || right == U'|' || is_unspaced(left) || is_unspaced(right) ||
         (is_lower(left) && is_digit(right));
}

// The byte of the seam nearest to `x`, if one lies within a letter or so of it.
std::optional<std::size_t> seam_near(const Run& run, float x) {
  float total = 0;
  for (const char32_t c : to_utf32(run.text)) total += usual_width(c);
  float distance = (run.box.left - x) / run.box.width() * total, least = kSeamReach;
  std::optional<std::size_t> seam;
  for (std::string_view rest = run.text; !rest.empty();) {
    const char32_t left = take_code_point(rest);
    distance += usual_width(left);
    if (rest.empty() || std::abs(distance) >= least || !is_seam(left, first_code_point(rest))) continue;
    least = std::abs(distance);
    seam = run.text.size() - rest.size();
  }
  return seam;
}

// Moves the text before byte `cut`, which lies at `x`, out of `run`.
Run take_left(Run& run, std::size_t cut, float x) {
  Run left = run;
  left.text.resize(cut);
  left.box.right = x;
  run.text.erase(0, cut);
  run.box.left = x;
  run.space_before = true;
  if (left.text.ends_with('|')) left.text.pop_back();
  if (run.text.starts_with('|')) run.text.erase(0, 1);
  return left;
}

}  // namespace

void split_runs_at_rules(PageContent& content) {
  const auto x_of = [](const Box& rule) { return rule.center().x; };
  std::vector<Box> borders;
  std::ranges::copy_if(content.rules, std::back_inserter(borders),
                       [](const Box& rule) { return rule.height() > rule.width(); });
  std::ranges::sort(borders, {}, x_of);

  std::vector<Run> runs;
  for (Run& run : content.runs) {
    const bool splittable =
        run.direction == Direction::right && !is_right_to_left(first_code_point(run.text));
    for (auto border = std::ranges::upper_bound(borders, run.box.left, {}, x_of);
         splittable && border != borders.end() && x_of(*border) < run.box.right; ++border) {
      const float x = x_of(*border), edge = kEdgeOfWord * run.size;
      if (y_overlap(*border, run.box) < kCrossedShare * run.box.height()) continue;
      if (run.text == "|") {
        run.text.clear();
      } else if (x < run.box.left + edge && x < run.box.center().x && !run.text.starts_with('|')) {
        run.box.left = x;
      } else if (x > run.box.right - edge && !run.text.ends_with('|')) {
        run.box.right = x;
      } else if (const auto cut = seam_near(run, x)) {
        runs.push_back(take_left(run, *cut, x));
      }
    }
    runs.push_back(std::move(run));
  }
  std::erase_if(runs, [](const Run& run) { return run.text.empty(); });
  content.runs = std::move(runs);
}

}  // namespace bifolio::vision
