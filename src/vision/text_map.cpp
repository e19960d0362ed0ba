// The detector was trained to mark each line shrunk on all sides, by its area over its perimeter times a
// constant, so that close lines stay apart. Here the marks are traced, boxed and grown back.
#include "vision/text_map.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include <opencv2/imgproc.hpp>

#include "vision/statistics.h"

namespace bifolio::vision {
namespace {

// The first three are the values that PP-OCRv6 is published with.
constexpr float kEdgeLikelihood = 0.2F;
constexpr float kMeanLikelihood = 0.45F;
constexpr float kGrowth = 1.4F;
// In heights. With this much more margin the recogniser keeps more spaces, and has fewer pixels to read.
constexpr float kExtraMargin = 0.15F;
constexpr int kThinnestMark = 3;

constexpr float kLongEnoughForAngle = 3;  // In heights. A shorter mark's outline says little about its angle.
constexpr float kClearTilt = 15;          // Degrees from the page's skew.
// In heights: how far the end of a mark strays by chance. A skew within what that explains is none.
constexpr float kEndError = 0.35F;
constexpr float kTall = 1.5F;

constexpr float kSharedLetter = 0.55F;  // In heights. Less overlap is only the two margins.

using Outline = std::vector<cv::Point2f>;

struct Mark {
  Outline hull, core;
};

// The medians of the mark's slope, level and thickness ignore what sticks out of it. Empty if it is too short
// to have them.
Outline core_of(const cv::Mat& mask, cv::Point2f origin) {
  constexpr int kProbes = 16;
  if (mask.cols < kLongEnoughForAngle * mask.rows) return {};
  std::array<cv::Point2f, kProbes> middles;
  std::vector<Sample> thicknesses, slopes, levels;
  for (int i = 0; i < kProbes; ++i) {
    const int x = mask.cols * (2 * i + 1) / (2 * kProbes);
    const cv::Rect marked = cv::boundingRect(mask.col(x));
    middles[i] = {1.F * x, marked.y + (marked.height - 1) / 2.F};
    thicknesses.push_back({marked.height - 1.F});
  }
  for (int i = 0; i < kProbes / 2; ++i) {
    const cv::Point2f run = middles[i + kProbes / 2] - middles[i];
    slopes.push_back({run.y / run.x});
  }
  const float slope = median(std::move(slopes));
  for (const cv::Point2f middle : middles) levels.push_back({middle.y - slope * middle.x});
  const cv::Point2f left = origin + cv::Point2f(0, median(std::move(levels))),
                    right = left + cv::Point2f(1, slope) * (mask.cols - 1),
                    half(0, median(std::move(thicknesses)) / 2);
  return {left - half, right - half, right + half, left + half};
}

// In the picture.
std::vector<Mark> trace_marks(const cv::Mat& likelihood, const Transform& to_picture) {
  const auto placed = [&](Outline outline) {
    for (cv::Point2f& corner : outline) {
      const auto [x, y] = to_picture(Point{corner.x + 0.5F, corner.y + 0.5F});
      corner = {x, y};
    }
    return outline;
  };
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(likelihood > 255 * kEdgeLikelihood, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
  std::vector<Mark> marks;
  for (const auto& outline : outlines) {
    const cv::Rect box = cv::boundingRect(outline);
    const bool is_hole = cv::contourArea(outline, true) > 0;
    if (is_hole || std::min(box.width, box.height) < kThinnestMark) continue;
    cv::Mat mask = cv::Mat::zeros(box.size(), CV_8U);
    cv::fillPoly(mask, std::vector<std::vector<cv::Point>>{outline}, 1, cv::LINE_8, 0, -box.tl());
    if (cv::mean(likelihood(box), mask)[0] < 255 * kMeanLikelihood) continue;
    std::vector<cv::Point> hull;
    cv::convexHull(outline, hull);
    marks.push_back({placed({hull.begin(), hull.end()}), placed(core_of(mask, box.tl()))});
  }
  return marks;
}

OrientedRect grown_at(float angle, const Outline& mark) {
  const Transform level = rotation(-angle);
  Box box{INFINITY, INFINITY, -INFINITY, -INFINITY};
  for (const cv::Point2f corner : mark) {
    const Point p = level(Point{corner.x, corner.y});
    box = unite(box, {p.x, p.y, p.x, p.y});
  }
  const float border = kGrowth * box.area() / (box.width() + box.height());
  const float growth = border + kExtraMargin * (std::min(box.width(), box.height()) + border);
  const OrientedRect rect{rotation(angle)(box.center()), std::max(1, cvRound(box.width() + growth)),
                          std::max(1, cvRound(box.height() + growth)), angle};
  return rect.height >= kTall * rect.length ? rect.turned(1) : rect;
}

// Whether the ends of two rectangles in one row hold the same letters, which would then be read twice.
bool share_letters(const OrientedRect& a, const OrientedRect& b) {
  const Point offset = rotation(-a.angle)(Point{b.center.x - a.center.x, b.center.y - a.center.y});
  const auto [low, high] = std::minmax(a.height, b.height);
  return std::abs(a.angle - b.angle) < kClearTilt && high < kTall * low && std::abs(offset.y) < low / 4.F &&
         (a.length + b.length) / 2.F - std::abs(offset.x) > kSharedLetter * high;
}

OrientedRect joined(const OrientedRect& a, const OrientedRect& b) {
  const OrientedRect& longer = a.length > b.length ? a : b;
  const Transform level = rotation(-longer.angle);
  const Box box = unite(bounds(level(a.quad())), bounds(level(b.quad())));
  return {level.inverse()(box.center()), cvRound(box.width()), cvRound(box.height()), longer.angle};
}

std::vector<FoundLine> without_overlaps(std::vector<FoundLine> lines) {
  std::ranges::stable_sort(lines, {}, [](const FoundLine& line) { return line.rect.center.y; });
  std::vector<FoundLine> kept;
  for (auto [rect, core] : lines) {
    for (auto other = kept.end(); other != kept.begin();) {
      if (rect.center.y - (--other)->rect.center.y > rect.height) break;
      if (!share_letters(other->rect, rect)) continue;
      core = rect = joined(other->rect, rect);
      other = kept.erase(other);
    }
    kept.push_back({rect, core});
  }
  return kept;
}

float off_axis(float angle) { return std::remainder(angle, 90.F); }

OrientedRect grown(const Outline& mark) { return grown_at(off_axis(cv::minAreaRect(mark).angle), mark); }

}  // namespace

float skew_of(std::span<const OrientedRect> rects) {
  std::vector<Sample> angles;
  float evidence = 0;
  for (const OrientedRect& rect : rects) {
    if (rect.elongation() < kLongEnoughForAngle) continue;
    angles.push_back({off_axis(rect.angle), rect.elongation() * rect.elongation()});
    evidence += angles.back().weight;
  }
  const float skew = median(std::move(angles));
  return std::abs(rotation(skew).b) * std::sqrt(evidence) > kEndError ? skew : 0;
}

std::vector<FoundLine> lines_in(const cv::Mat& likelihood, const Transform& to_picture) {
  const std::vector<Mark> marks = trace_marks(likelihood, to_picture);
  std::vector<OrientedRect> rects;
  rects.reserve(marks.size());
  for (const Mark& mark : marks) rects.push_back(grown(mark.hull));

  const float skew = skew_of(rects);
  std::vector<FoundLine> lines;
  for (auto&& [mark, rect] : std::views::zip(marks, rects)) {
    const float elongation = rect.elongation();
    const bool tilted = elongation >= kTall && std::abs(off_axis(rect.angle - skew)) > kClearTilt;
    if (elongation < kLongEnoughForAngle && !tilted) rect = grown_at(skew, mark.hull);
    lines.push_back({rect, mark.core.empty() ? rect : grown(mark.core)});
  }
  return without_overlaps(std::move(lines));
}

}  // namespace bifolio::vision
