#include "vision/regions/seal_finder.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <opencv2/imgproc.hpp>

namespace bifolio::vision {
namespace {

constexpr int kThumbnailSide = 640;     // The ring of a seal on a full page is still a pixel thick.
constexpr int kLeastInk = 28;           // Levels between the channels. JPEG fringes on black type have fewer.
constexpr float kSmallestSeal = 36;     // Pixels of the thumbnail: 17 mm on an A4 page.
constexpr float kFlattest = 0.55f;      // Oval seals are about 2 by 3.
constexpr float kLeastRing = 0.8f;      // Of the way round, since ink fails and print crosses it.
constexpr float kLeastWriting = 0.06f;  // Of the area just inside the ring. A drawn circle has less,
constexpr float kMostWriting = 0.7f;    // and a disc or a pie chart more.
constexpr float kLeastPaper = 0.3f;     // Of the inside. A photograph of something round has none.
constexpr int kPaper = 150;
constexpr int kRays = 72;
constexpr std::size_t kMostSeals = 16;

// The share of directions in which `mask` is set somewhere between two fractions of the ring's radius.
float share_round(const cv::Mat& mask, const cv::RotatedRect& ring, float from, float to, bool anywhere) {
  constexpr int kSteps = 8;
  const float turn = ring.angle * std::numbers::pi_v<float> / 180, cos = std::cos(turn), sin = std::sin(turn);
  float share = 0;
  for (int ray = 0; ray < kRays; ++ray) {
    const float angle = 2 * std::numbers::pi_v<float> * ray / kRays;
    const float x = ring.size.width / 2 * std::cos(angle), y = ring.size.height / 2 * std::sin(angle);
    int hits = 0;
    for (int step = 0; step < kSteps; ++step) {
      const cv::Point at = ring.center + cv::Point2f(x * cos - y * sin, x * sin + y * cos) *
                                             std::lerp(from, to, step / (kSteps - 1.0f));
      hits += cv::Rect({}, mask.size()).contains(at) && mask.at<uchar>(at) != 0;
    }
    share += anywhere ? hits > 0 : static_cast<float>(hits) / kSteps;
  }
  return share / kRays;
}

bool is_seal(const cv::RotatedRect& ring, const cv::Mat& ink, const cv::Mat& thumbnail) {
  const auto [minor, major] = std::minmax(ring.size.width, ring.size.height);
  if (!(major >= kSmallestSeal && minor >= kFlattest * major && major < 2 * kThumbnailSide)) return false;
  if (share_round(ink, ring, 0.94f, 1.03f, true) < kLeastRing) return false;
  const float writing = share_round(ink, ring, 0.55f, 0.84f, false);
  if (writing < kLeastWriting || writing > kMostWriting) return false;
  cv::Mat paper;
  cv::inRange(thumbnail, cv::Scalar::all(kPaper), cv::Scalar::all(255), paper);
  return share_round(paper & ~ink, ring, 0.3f, 0.9f, false) >= kLeastPaper;
}

}  // namespace

cv::Mat ink_of(const cv::Mat& picture, int channel) {
  cv::Mat planes[3];
  cv::split(picture, planes);
  return planes[channel] - planes[1];  // Green is dark in red, blue and violet ink alike.
}

std::vector<Seal> find_seals(const cv::Mat& picture) {
  const double scale =
      std::min(1.0, static_cast<double>(kThumbnailSide) / std::max(picture.cols, picture.rows));
  if (scale * std::min(picture.cols, picture.rows) < kSmallestSeal) return {};
  cv::Mat thumbnail;
  cv::resize(picture, thumbnail, {}, scale, scale, cv::INTER_NEAREST);

  std::vector<Seal> seals;
  for (const int channel : {2, 0}) {
    const cv::Mat ink = ink_of(thumbnail, channel) > kLeastInk;
    if (cv::countNonZero(ink) < 3 * kSmallestSeal) continue;
    cv::Mat mended;
    cv::dilate(ink, mended, {}, {-1, -1}, 2);
    std::vector<std::vector<cv::Point>> outlines;
    cv::findContours(mended, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_NONE);
    std::ranges::sort(outlines, std::greater{}, &std::vector<cv::Point>::size);
    for (const std::vector<cv::Point>& outline : outlines) {
      if (outline.size() < 2 * kSmallestSeal || seals.size() == kMostSeals) break;
      std::vector<cv::Point> hull;
      cv::convexHull(outline, hull);
      if (hull.size() < 12) continue;  // Too few corners to be round.
      cv::RotatedRect ring = cv::fitEllipse(hull);
      ring.size -= cv::Size2f(4, 4);  // What mending added.
      const cv::Point2f centre = ring.center / scale;
      const auto is_same = [&](const Seal& seal) {
        return cv::norm(seal.ring.center - centre) < seal.ring.size.width / 4;
      };
      if (std::ranges::none_of(seals, is_same) && is_seal(ring, ink, thumbnail))
        seals.push_back({{centre, ring.size / static_cast<float>(scale), ring.angle}, channel});
    }
  }
  return seals;
}

cv::Mat without_seals(const cv::Mat& picture, std::span<const Seal> seals) {
  if (seals.empty()) return picture;
  cv::Mat clean = picture.clone();
  for (const Seal& seal : seals) {
    const cv::RotatedRect outside(seal.ring.center, seal.ring.size * 1.06f, seal.ring.angle);
    const cv::Rect area = outside.boundingRect() & cv::Rect({}, picture.size());
    if (area.empty()) continue;
    cv::Mat within = cv::Mat::zeros(area.size(), CV_8U);
    cv::ellipse(within, {outside.center - cv::Point2f(area.tl()), outside.size, outside.angle}, 255,
                cv::FILLED);

    // In its own channel the ink is faint already, while print under it stays dark.
    cv::Mat faint, lifted;
    cv::extractChannel(clean(area), faint, seal.channel);
    const double paper = cv::mean(faint, ~within & (faint > kPaper))[0];
    const double ink = cv::mean(faint, within & (ink_of(clean(area), seal.channel) > kLeastInk))[0];
    faint = cv::min(faint * (paper / std::max(0.85 * ink, 1.0)), paper);
    cv::cvtColor(faint, lifted, cv::COLOR_GRAY2BGR);
    lifted.copyTo(clean(area), within);
  }
  return clean;
}

}  // namespace bifolio::vision
