// An underline and a table's rule also have text on both sides. A fraction's bar is no longer than that text,
// which is centred on it, it meets no border, and it lies level with the equals sign of its line.
#include "vision/regions/fractions.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>

#include "model/unicode.h"
#include "vision/ink.h"
#include "vision/pixels.h"

namespace bifolio::vision {
namespace {

// In ems.
constexpr float kOffAxis = 0.3F;  // From the bar to the middle of the sign.
constexpr float kPartHeight = 1.2F;
constexpr float kShortestBar = 0.45F, kLongestBar = 12;
constexpr float kOverhang = 0.6F;
constexpr float kFurthestSign = 20;

constexpr std::size_t kMostSigns = 300;  // Each is compared with every run.

bool has_relation(const Run& run) {
  return to_utf32(run.text).find_first_of(U"=<>≤≥≈") != std::u32string::npos;
}

// The longest row of ink that passes near `at`.
std::optional<Box> bar_through(const cv::Mat& upright, Point at, float em) {
  const cv::Rect area =
      pixels_of(Box{at.x, at.y, at.x, at.y}.grown(kLongestBar * em, kPartHeight * em), upright);
  if (!area.contains(cv::Point(cvFloor(at.x), cvFloor(at.y)))) return {};
  const cv::Mat ink = ink_mask(grey_of(upright(area)));
  Box bar;
  for (int y = 0; y + 1 < ink.rows; ++y) {
    if (std::abs(area.y + y - at.y) > kOffAxis * em) continue;
    const auto inked = [&](int x) {
      return x >= 0 && x < ink.cols && (ink.at<uchar>(y, x) || ink.at<uchar>(y + 1, x));
    };
    int left = static_cast<int>(at.x) - area.x, right = left;
    while (inked(right)) ++right;
    while (left < right && inked(left - 1)) --left;
    if (right - left > bar.width()) bar = Box(area.x + left, area.y + y, area.x + right, area.y + y + 2);
  }
  if (bar.width() < kShortestBar * em || bar.width() > kLongestBar * em) return {};
  const auto meets_border = [&](float x) {
    const Box up{x - 2, bar.top - kOverhang * em, x + 2, bar.bottom + kOverhang * em};
    const cv::Mat beside = ink(pixels_of(Transform{.e = -1.F * area.x, .f = -1.F * area.y}(up), ink));
    return cv::countNonZero(beside) >= beside.rows && cv::hasNonZero(beside.row(0)) &&
           cv::hasNonZero(beside.row(beside.rows - 1));
  };
  return meets_border(bar.left) || meets_border(bar.right) ? std::nullopt : std::optional(bar);
}

// A numerator or a denominator.
struct Term {
  std::vector<Run*> runs;
  Box box;

  Term(std::span<Run> all, const Box& area) {
    for (Run& run : all) {
      const float y = run.box.center().y;
      if (run.text.empty() || y < area.top || y > area.bottom || x_overlap(run.box, area) <= 0) continue;
      runs.push_back(&run);
      box = unite(box, run.box);
    }
    std::ranges::sort(runs, {}, [](const Run* run) { return run->box.left; });
  }

  bool stands_on(const Box& bar, float em) const {
    return !runs.empty() && bar.grown(kOverhang * em, INFINITY).contains(box) &&
           std::abs(box.center().x - bar.center().x) < kOverhang * em;
  }

  // Leaves the runs empty.
  std::string take_text() const {
    std::string text;
    for (Run* run : runs) text += (text.empty() ? "" : " ") + std::exchange(run->text, "");
    const std::u32string characters = to_utf32(text);
    const bool is_simple =
        std::ranges::all_of(characters, [](char32_t c) { return is_digit(c) || c == '.'; }) ||
        std::ranges::count_if(characters, [](char32_t c) { return c < 0x80 || is_letter(c); }) == 1;
    return is_simple ? text : '(' + text + ')';
  }
};

void join_at(const Box& bar, const Run& sign, float em, std::span<Run> runs) {
  const float reach = kPartHeight * em, level = kOffAxis * em / 2;
  // Text just beyond the ends counts too, or half of a term could be joined over a broken bar.
  const Box near = bar.grown(kOverhang * em, 0);
  const Term over(runs, {near.left, bar.top - reach, near.right, bar.top - level}),
      under(runs, {near.left, bar.bottom + level, near.right, bar.bottom + reach});
  if (!over.stands_on(bar, em) || !under.stands_on(bar, em) ||
      bar.width() > std::max(over.box.width(), under.box.width()) + 2 * kOverhang * em)
    return;
  std::string text = over.take_text() + '/' + under.take_text();
  Run& fraction = *over.runs.front();
  fraction.text = std::move(text);
  fraction.box = unite(bar, unite(over.box, under.box));
  fraction.baseline = sign.baseline;
  fraction.size = sign.size;
}

}  // namespace

void join_fractions(const cv::Mat& upright, float em, PageContent& page) {
  const std::vector<Run> signs(std::from_range,
                               page.runs | std::views::filter(has_relation) | std::views::take(kMostSigns));
  for (const Run& sign : signs) {
    const Point axis = sign.box.center();
    for (const Run& run : page.runs) {
      const Point middle = run.box.center();
      const float drop = (middle.y - axis.y) / em;
      if (run.text.empty() || drop < kOffAxis || drop > 1 || std::abs(middle.x - axis.x) > kFurthestSign * em)
        continue;
      if (const auto bar = bar_through(upright, {middle.x, axis.y}, em)) join_at(*bar, sign, em, page.runs);
    }
  }
  std::erase_if(page.runs, [](const Run& run) { return run.text.empty(); });
}

}  // namespace bifolio::vision
