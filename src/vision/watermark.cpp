#include "vision/watermark.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "vision/pixels.h"
#include "vision/statistics.h"

namespace bifolio::vision {
namespace {

// Pixels. Shrunk to one of these, print has strokes under three wide and a watermark has not.
constexpr int kFineSide = 800, kCoarseSide = 400;
constexpr int kPalest = 14, kDarkest = 130;                      // Grey levels below the paper.
constexpr float kSmallestLetter = 0.03F, kLargestLetter = 0.3F;  // Of the picture's longer side.
constexpr float kMostFill = 0.65F;                               // A shaded panel has more.
constexpr std::size_t kFewestLetters = 4, kMostShapes = 60;
constexpr float kLeastSlant = 0.25F;  // A sine.
constexpr float kDrift = 0.35F;       // Of a letter's size, from the line.

using Outline = std::vector<cv::Point>;

float paper_level(const cv::Mat& grey) {
  constexpr int kStep = 16;
  std::vector<Sample> levels;
  for (int y = 0; y < grey.rows; y += kStep)
    for (int x = 0; x < grey.cols; x += kStep) levels.push_back({1.F * grey.at<uchar>(y, x)});
  return median(std::move(levels));
}

std::vector<Outline> pale_shapes(const cv::Mat& pale) {
  std::vector<Outline> outlines;
  cv::findContours(pale, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  std::erase_if(outlines, [&](const Outline& outline) {
    const cv::Rect rect = cv::boundingRect(outline);
    const float size = 1.F * std::max(rect.width, rect.height) / std::max(pale.cols, pale.rows);
    return size < kSmallestLetter || size > kLargestLetter ||
           cv::countNonZero(pale(rect)) > kMostFill * rect.area();
  });
  return outlines;
}

// The most shapes that lie along one slanting line.
std::vector<Outline> slanting_row(const std::vector<Outline>& shapes) {
  const auto place = [](const Outline& shape) { return box_of(cv::boundingRect(shape)); };
  const std::vector<Box> boxes(std::from_range, shapes | std::views::transform(place));
  std::vector<Outline> best;
  for (const auto [first, last] : std::views::cartesian_product(boxes, boxes)) {
    const Point from = first.center(), to = last.center();
    const float length = std::hypot(to.x - from.x, to.y - from.y);
    if (std::min(to.x - from.x, std::abs(to.y - from.y)) <= kLeastSlant * length) continue;
    std::vector<Outline> row;
    for (const auto [shape, box] : std::views::zip(shapes, boxes)) {
      const float off =
          (box.center().x - from.x) * (to.y - from.y) - (box.center().y - from.y) * (to.x - from.x);
      if (std::abs(off) < kDrift * std::max(box.width(), box.height()) * length) row.push_back(shape);
    }
    if (row.size() > best.size()) best = std::move(row);
  }
  return best;
}

OrientedRect rect_around(const std::vector<Outline>& letters, float scale) {
  const cv::RotatedRect rect = cv::minAreaRect(Outline(std::from_range, letters | std::views::join));
  const auto [height, length] = std::minmax(rect.size.width, rect.size.height);
  const float angle = rect.angle + (rect.size.width < rect.size.height ? 90 : 0);
  return {{rect.center.x * scale, rect.center.y * scale},
          cvRound((length + height / 2) * scale),
          cvRound(1.4F * height * scale),
          std::remainder(angle, 180.F)};
}

std::optional<Watermark> find_at(int side, const cv::Mat& picture) {
  const float scale = std::max(1.F, 1.F * std::max(picture.cols, picture.rows) / side);
  const cv::Size size(picture.cols / scale, picture.rows / scale);
  if (size.empty()) return {};
  cv::Mat washed, pale;
  cv::resize(picture, washed, size, 0, 0, cv::INTER_NEAREST);
  // Closing wipes out the print and the rules, and leaves broad strokes whole.
  cv::morphologyEx(washed, washed, cv::MORPH_CLOSE, cv::Mat());
  const cv::Mat grey = grey_of(washed);
  const float paper = paper_level(grey);
  cv::inRange(grey, paper - kDarkest, paper - kPalest, pale);
  // The edges of bold print are pale too, but thin.
  cv::morphologyEx(pale, pale, cv::MORPH_OPEN, cv::getStructuringElement(cv::MORPH_CROSS, {3, 3}));
  const std::vector<Outline> shapes = pale_shapes(pale);
  if (shapes.size() > kMostShapes) return {};
  const std::vector<Outline> letters = slanting_row(shapes);
  if (letters.size() < kFewestLetters || 2 * letters.size() < shapes.size()) return {};

  Watermark found{.rect = rect_around(letters, scale), .mask = cv::Mat::zeros(size, CV_8U)};
  // A thin letter may have come apart, so all that is pale in the row counts.
  Outline corners;
  for (const Point corner : rect_around(letters, 1).quad()) corners.emplace_back(corner.x, corner.y);
  cv::fillConvexPoly(found.mask, corners, 255);
  found.paper = cv::mean(washed, found.mask & (grey > paper - kPalest));
  found.colour = cv::mean(washed, found.mask & pale);
  cv::Mat alone;
  cv::morphologyEx(pale, pale, cv::MORPH_CLOSE, cv::Mat());
  cv::cvtColor(~pale, alone, cv::COLOR_GRAY2BGR);
  found.line = crop(alone, rect_around(letters, 1));
  return found;
}

}  // namespace

std::optional<Watermark> find_watermark(const cv::Mat& picture) {
  return find_at(kFineSide, picture).or_else([&] { return find_at(kCoarseSide, picture); });
}

cv::Mat without_watermark(const cv::Mat& picture, const Watermark& watermark) {
  constexpr int kNoise = 20;  // Grey levels.
  cv::Mat mask, lifted, clean = picture.clone();
  cv::resize(watermark.mask, mask, picture.size(), 0, 0, cv::INTER_NEAREST);
  // What is as pale as the watermark becomes paper, and print stays dark.
  cv::Scalar gain;
  for (int c = 0; c < 3; ++c) gain[c] = watermark.paper[c] / std::max(watermark.colour[c] - kNoise, 1.);
  cv::multiply(picture, gain, lifted);
  cv::min(lifted, watermark.paper, lifted);
  lifted.copyTo(clean, mask);
  return clean;
}

}  // namespace bifolio::vision
