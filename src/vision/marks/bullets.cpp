#include "vision/marks/bullets.h"

#include <algorithm>
#include <optional>

#include <opencv2/imgproc.hpp>

#include "model/unicode.h"
#include "vision/ink.h"
#include "vision/pixels.h"

namespace bifolio::vision {
namespace {

// In ems.
constexpr float kReach = 2.5F, kSmallest = 0.18F, kLargest = 0.7F, kLongestDash = 1.2F;
constexpr float kLargestRing = 0.55F;  // A radio button or a nought is larger.
constexpr float kLeastLift = 0.18F;    // Of its centre above the baseline. A full stop is lower.

constexpr float kLeastFill = 0.8F;  // Of its convex hull: a disc, a square, a diamond or an arrowhead.
constexpr float kMostAspect = 1.4F;
constexpr float kLeastOfBox = 0.4F, kLeastDisc = 0.58F, kMostDisc = 0.93F;  // Of its box.
constexpr int kLeastContrast = 60;

cv::Mat hull_of(const cv::Mat& mask) {
  std::vector<cv::Point> ink, corners;
  cv::findNonZero(mask, ink);
  cv::convexHull(ink, corners);
  cv::Mat hull = cv::Mat::zeros(mask.size(), CV_8U);
  cv::fillConvexPoly(hull, corners, 1);
  return hull;
}

// A slanting stroke is convex too, but takes little of its box.
bool is_solid(const cv::Mat& shape) {
  const int ink = cv::countNonZero(shape);
  return ink >= kLeastFill * cv::countNonZero(hull_of(shape)) && ink > kLeastOfBox * shape.total();
}

bool is_ring(const cv::Mat& shape) {
  const float disc = cv::countNonZero(hull_of(shape));
  const cv::Mat middle = shape(
      {shape.cols / 3, shape.rows / 3, shape.cols - shape.cols / 3 * 2, shape.rows - shape.rows / 3 * 2});
  return disc > kLeastDisc * shape.total() && disc < kMostDisc * shape.total() &&
         4 * cv::countNonZero(middle) < static_cast<int>(middle.total());
}

std::optional<Box> bullet_before(const Run& run, const cv::Mat& upright) {
  const cv::Rect area = pixels_of(
      {run.box.left - kReach * run.size, run.box.top, run.box.left - 0.5F, run.box.bottom}, upright);
  if (area.empty()) return {};
  const cv::Mat grey = grey_of(upright(area));
  double darkest = 0, lightest = 0;
  cv::minMaxLoc(grey, &darkest, &lightest);
  if (lightest - darkest < kLeastContrast) return {};

  // All the ink there has to be the one shape.
  const cv::Mat mask = ink_mask(grey);
  const cv::Rect shape = cv::boundingRect(mask) + area.tl();
  const auto [narrow, wide] = std::minmax(shape.width, shape.height);
  const Box box = box_of(shape);
  const bool is_dot =
      narrow >= kSmallest * run.size && wide <= kLargest * run.size && wide <= kMostAspect * narrow;
  // Before a number, a dash is its sign.
  const bool is_dash = shape.width > 2 * shape.height && shape.width > 2 * kSmallest * run.size &&
                       shape.width < kLongestDash * run.size && is_letter(first_code_point(run.text)) &&
                       box.top > run.baseline - run.size / 2 &&
                       box.right < run.box.left - kSmallest * run.size;
  const bool may_be_ring = is_dot && wide < kLargestRing * run.size &&
                           box.right < run.box.left - run.size / 2 && is_letter(first_code_point(run.text));
  const bool is_bullet =
      (is_dot || is_dash) && shape.x > area.x && box.center().y <= run.baseline - kLeastLift * run.size &&
      (is_solid(mask(shape - area.tl())) || (may_be_ring && is_ring(mask(shape - area.tl()))));
  return is_bullet ? std::optional(box) : std::nullopt;
}

}  // namespace

void add_bullets(const cv::Mat& upright, PageContent& page) {
  std::vector<Run> runs;
  for (Run& run : page.runs) {
    const bool opens_line = runs.empty() || runs.back().scanned_line != run.scanned_line;
    const auto dot =
        opens_line && run.direction == Direction::right ? bullet_before(run, upright) : std::nullopt;
    if (dot &&
        (runs.empty() || !runs.back().box.contains(dot->center()))) {  // OCR may have read it by itself.
      Run& bullet = runs.emplace_back(run);
      bullet.text = dot->width() > 2 * dot->height() ? "–" : "•";
      bullet.box = {dot->left, run.box.top, dot->right, run.box.bottom};
    }
    runs.push_back(std::move(run));
  }
  page.runs = std::move(runs);
}

}  // namespace bifolio::vision
