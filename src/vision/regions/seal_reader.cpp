// The seal is redrawn as a circle in its own ink alone, which removes the print that it was stamped on. The
// detector marks the middle of each line. A line that follows the ring is unrolled around the seal's centre;
// and since the lines at the foot of a seal face inward, and a seal may be stamped at any angle, every line
// is read both ways up.
#include "vision/regions/seal_reader.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <opencv2/imgproc.hpp>

#include "vision/oriented_rect.h"

namespace bifolio::vision {
namespace {

constexpr int kSide = 736;  // What the detector was trained on.
constexpr float kRadius = 0.47f * kSide;
constexpr float kLikely = 0.2f;  // The detector's thresholds, for a pixel and for a whole line.
constexpr float kLikelyLine = 0.6f;
constexpr float kUnshrink = 1.35f;  // The detector marks a line thinner than it is.
constexpr int kLeastArea = 300;
constexpr float kLegible = 0.5f;
constexpr std::size_t kMostLines = 8;
constexpr float kTurn = 2 * std::numbers::pi_v<float>;

using Outline = std::vector<cv::Point>;

// The seal as dark ink on white, round and filling a square.
cv::Mat redraw(const cv::Mat& picture, const Seal& seal) {
  const cv::RotatedRect& ring = seal.ring;
  const Transform to_picture =
      Transform{1, 0, 0, 1, -kSide / 2.0f, -kSide / 2.0f}
          .then(rotation(-ring.angle))
          .then({ring.size.width / 2 / kRadius, 0, 0, ring.size.height / 2 / kRadius})
          .then(rotation(ring.angle))
          .then({1, 0, 0, 1, ring.center.x, ring.center.y});
  cv::Mat ink = ink_of(resample(picture, to_picture, {kSide, kSide}, cv::INTER_LINEAR), seal.channel);
  cv::GaussianBlur(ink, ink, {5, 5}, 0);  // Stamped ink is grainy.
  cv::Mat strong;
  cv::threshold(ink, strong, 0, 255, cv::THRESH_OTSU);
  cv::Mat redrawn;
  cv::cvtColor(255 - ink * (230 / std::max(1.0, cv::mean(ink, strong)[0])), redrawn, cv::COLOR_GRAY2BGR);
  return redrawn;
}

std::vector<Outline> detect(const cv::Mat& seal, Network& detector) {
  Tensor map = std::move(detector.run(to_tensor(seal, kImageNet)).at(0));
  if (map.values.size() != seal.total())
    fail(ErrorCode::unavailable, "the seal detector gives no map of the picture");
  const cv::Mat likelihood(seal.size(), CV_32F, map.values.data());
  std::vector<Outline> outlines;
  cv::findContours(likelihood > kLikely, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
  std::erase_if(outlines, [&](const Outline& outline) {
    if (cv::contourArea(outline) < kLeastArea) return true;
    cv::Mat inside = cv::Mat::zeros(seal.size(), CV_8U);
    cv::fillPoly(inside, std::vector{outline}, 255);
    return cv::mean(likelihood, inside)[0] < kLikelyLine;
  });
  std::ranges::sort(outlines, std::greater{},
                    [](const Outline& outline) { return cv::contourArea(outline); });
  outlines.resize(std::min(outlines.size(), kMostLines));
  return outlines;
}

struct Arc {
  float inner = INFINITY, outer = 0;  // Radii.
  float start = 0, sweep = 0;         // Radians, clockwise.

  float thickness() const { return outer - inner; }
};

Arc arc_of(const Outline& outline) {
  Arc arc;
  std::vector<float> angles;
  for (const cv::Point& point : outline) {
    const float x = point.x - kSide / 2.0f, y = point.y - kSide / 2.0f;
    arc.inner = std::min(arc.inner, std::hypot(x, y));
    arc.outer = std::max(arc.outer, std::hypot(x, y));
    angles.push_back(std::atan2(y, x));
  }
  std::ranges::sort(angles);
  angles.push_back(angles.front() + kTurn);
  float widest_gap = 0;
  for (std::size_t i = 1; i < angles.size(); ++i) {
    if (angles[i] - angles[i - 1] <= widest_gap) continue;
    widest_gap = angles[i] - angles[i - 1];
    arc.start = angles[i];
  }
  arc.sweep = kTurn - widest_gap;
  return arc;
}

// The detector may break an arc between two characters.
void join_arcs(std::vector<Outline>& outlines) {
  for (std::size_t i = 0; i < outlines.size(); ++i)
    for (std::size_t j = i + 1; j < outlines.size(); ++j) {
      Outline both = outlines[i];
      both.append_range(outlines[j]);
      const Arc a = arc_of(outlines[i]), b = arc_of(outlines[j]), joined = arc_of(both);
      const float gap = (joined.sweep - a.sweep - b.sweep) * joined.inner;
      if (joined.thickness() > kUnshrink * std::min(a.thickness(), b.thickness()) || gap > joined.thickness())
        continue;
      outlines[i] = std::move(both);
      outlines.erase(outlines.begin() + std::exchange(j, i));
    }
}

cv::Mat unroll(const cv::Mat& seal, const Arc& arc) {
  const float middle = (arc.inner + arc.outer) / 2, height = kUnshrink * arc.thickness();
  const float margin = std::min(height / 4, (kTurn - arc.sweep) * middle / 2);
  cv::Mat places(cvCeil(height), cvCeil(arc.sweep * middle + 2 * margin), CV_32FC2);
  for (int x = 0; x < places.cols; ++x) {
    const float angle = arc.start + (x - margin) / middle;
    const cv::Point2f ray(std::cos(angle), std::sin(angle));
    for (int y = 0; y < places.rows; ++y)
      places.at<cv::Point2f>(y, x) =
          cv::Point2f(kSide / 2.0f, kSide / 2.0f) + ray * (middle + height / 2 - y);
  }
  cv::Mat line;
  cv::remap(seal, line, places, {}, cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  return line;
}

cv::Mat straighten(const cv::Mat& seal, const Outline& outline) {
  const cv::RotatedRect box = cv::minAreaRect(outline);
  const float thickness = std::min(box.size.width, box.size.height);
  if (const Arc arc = arc_of(outline); arc.thickness() < thickness) return unroll(seal, arc);
  const float length = std::max(box.size.width, box.size.height);
  return crop(seal, {.center = {box.center.x, box.center.y},
                     .length = cvCeil(length + thickness / 2),
                     .height = cvCeil(kUnshrink * thickness),
                     .angle = box.angle + (box.size.width < box.size.height ? 90 : 0)});
}

}  // namespace

SealText read_seal(const cv::Mat& picture, const Seal& seal, Network& detector,
                   const Recognizer& recognizer) {
  const cv::Mat redrawn = redraw(picture, seal);
  std::vector<cv::Mat> lines;
  std::vector<Outline> outlines = detect(redrawn, detector);
  join_arcs(outlines);
  for (const Outline& outline : outlines) {
    cv::Mat line = straighten(redrawn, outline), turned;
    cv::rotate(line, turned, cv::ROTATE_180);
    lines.insert(lines.end(), {line, turned});
  }
  const std::vector<Recognition> recognitions = recognizer.read(lines);

  SealText result;
  result.confidence = recognitions.empty() ? 0 : 1;
  const auto merit = [](const Recognition& r) { return std::pow(r.confidence(), 3) * r.glyphs.size(); };
  for (std::size_t i = 0; i + 1 < recognitions.size(); i += 2) {
    const Recognition& recognition = std::ranges::max(recognitions[i], recognitions[i + 1], {}, merit);
    result.confidence = std::min(result.confidence, recognition.confidence());
    if (recognition.confidence() >= kLegible)
      result.text += (result.text.empty() ? "" : "\n") + recognition.text();
  }
  return result;
}

}  // namespace bifolio::vision
