#include "vision/bullets.h"

#include <algorithm>
#include <optional>

#include <opencv2/imgproc.hpp>

#include "vision/ink.h"

namespace bifolio::vision {
namespace {

// In ems.
constexpr float kReach = 2.5F, kSmallest = 0.18F, kLargest = 0.7F;
constexpr float kLeastLift = 0.18F;  // Of its centre above the baseline. A full stop is lower.

constexpr float kLeastFill = 0.7F, kMostAspect = 1.4F;
constexpr int kLeastContrast = 60;

std::optional<Box> bullet_before(const Run& run, const cv::Mat& upright) {
  const cv::Rect area = cv::Rect(cv::Point(cvRound(run.box.left - kReach * run.size), cvRound(run.box.top)),
                                 cv::Point(cvFloor(run.box.left), cvRound(run.box.bottom))) &
                        cv::Rect({}, upright.size());
  if (area.empty()) return {};
  cv::Mat grey;
  cv::cvtColor(upright(area), grey, cv::COLOR_BGR2GRAY);
  double darkest = 0, lightest = 0;
  cv::minMaxLoc(grey, &darkest, &lightest);
  if (lightest - darkest < kLeastContrast) return {};

  // All the ink there has to be the one shape.
  const cv::Mat mask = ink_mask(grey);
  const cv::Rect shape = cv::boundingRect(mask) + area.tl();
  const auto [narrow, wide] = std::minmax(shape.width, shape.height);
  const Box box{1.F * shape.x, 1.F * shape.y, 1.F * shape.br().x, 1.F * shape.br().y};
  const bool is_bullet = narrow >= kSmallest * run.size && wide <= kLargest * run.size &&
                         wide <= kMostAspect * narrow &&
                         cv::countNonZero(mask) >= kLeastFill * shape.area() && shape.x > area.x &&
                         box.center().y <= run.baseline - kLeastLift * run.size;
  return is_bullet ? std::optional(box) : std::nullopt;
}

}  // namespace

void add_bullets(const cv::Mat& upright, PageContent& page) {
  int line = kNone;
  for (const Run& run : page.runs) {
    if (std::exchange(line, run.scanned_line) == run.scanned_line || run.direction != Direction::right)
      continue;
    if (const auto bullet = bullet_before(run, upright)) page.drawings.push_back(*bullet);
  }
}

}  // namespace bifolio::vision
