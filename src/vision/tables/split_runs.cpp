#include "vision/tables/split_runs.h"

#include <algorithm>
#include <cmath>

#include "model/unicode.h"

namespace bifolio::vision {
namespace {

constexpr float kEdgeOfWord = 0.5F;  // Ems: a word's box overshoots its letters by less.

constexpr float kCrossedShare = 0.7F;  // Of its height, which has room for ascenders and descenders.

// Relative to a Latin letter.
float advance(char32_t c) {
  if (is_unspaced(c)) return 2;
  return std::u32string_view(U".,:;|!'il()").contains(c) ? 0.5F : 1;
}

// The byte at which the text reaches `share` of its width.
std::size_t offset_at(std::string_view text, float share) {
  float total = 0;
  for (std::string_view rest = text; !rest.empty();) total += advance(take_code_point(rest));
  std::string_view rest = text;
  for (float passed = 0; !rest.empty() && passed + advance(first_code_point(rest)) / 2 < share * total;) {
    passed += advance(take_code_point(rest));
  }
  return text.size() - rest.size();
}

// Moves what lies left of `x` out of `run`.
Run take_left(Run& run, float x) {
  const std::size_t cut = offset_at(run.text, (x - run.box.left) / run.box.width());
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
      } else if (Run left = take_left(run, x); !left.text.empty()) {
        runs.push_back(std::move(left));
      }
    }
    if (!run.text.empty()) runs.push_back(std::move(run));
  }
  content.runs = std::move(runs);
}

}  // namespace bifolio::vision
