#include "vision/marks/bullets.h"

#include <algorithm>
#include <optional>

#include <opencv2/imgproc.hpp>

#include "vision/ink.h"
#include "vision/pixels.h"

namespace bifolio::vision {
namespace {

// In ems.
constexpr float kReach = 2.5F, kSmallest = 0.18F, kLargest = 0.7F;
constexpr float kLeastLift = 0.18F;  // Of its centre above the baseline. A full stop is lower.

constexpr float kLeastFill = 0.7F, kMostAspect = 1.4F;
constexpr int kLeastContrast = 60;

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
  const bool is_bullet = narrow >= kSmallest * run.size && wide <= kLargest * run.size &&
                         wide <= kMostAspect * narrow &&
                         cv::countNonZero(mask) >= kLeastFill * shape.area() && shape.x > area.x &&
                         box.center().y <= run.baseline - kLeastLift * run.size;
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
      bullet.text = "•";
      bullet.box = {dot->left, run.box.top, dot->right, run.box.bottom};
    }
    runs.push_back(std::move(run));
  }
  page.runs = std::move(runs);
}

}  // namespace bifolio::vision
