// The background is sampled coarsely and the ink is voted out of it. From each word that does not stand on
// the paper's colour, a flood finds how far its background goes; a band is a flood that fills its box.
#include "vision/tables/bands.h"

#include <algorithm>
#include <array>

#include <opencv2/imgproc.hpp>

#include "vision/pixels.h"

namespace bifolio::vision {
namespace {

constexpr float kSampleStep = 0.3F;  // Ems.
constexpr int kVoteWindow = 5;       // Samples.
constexpr int kSameColor = 6;        // Levels, in each channel.
constexpr int kOtherColor = 10;
constexpr float kFilledShare = 0.7F;                // Heavy type leaves holes.
constexpr float kNarrowest = 2.5F, kLowest = 0.9F;  // Ems.

int distance(const cv::Vec3b& a, const cv::Vec3b& b) {
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

// The colour three quarters of the way from the darkest to the lightest.
cv::Vec3b paper_color(const cv::Mat& background) {
  constexpr std::size_t kSamples = 500;
  std::vector<cv::Vec3b> colors;
  for (std::size_t i = 0; i < background.total(); i += background.total() / kSamples + 1) {
    colors.push_back(background.at<cv::Vec3b>(static_cast<int>(i)));
  }
  const auto paper = colors.begin() + colors.size() * 3 / 4;
  std::ranges::nth_element(colors, paper, {},
                           [](const cv::Vec3b& color) { return color[0] + color[1] + color[2]; });
  return *paper;
}

// A flood seeps along the sides of the rows above and below a band.
cv::Rect without_leaks(const cv::Mat& flooded, cv::Rect extent) {
  const auto is_thin = [&](int y) {
    return 2 * cv::countNonZero(flooded(cv::Rect(extent.x, y, extent.width, 1))) < extent.width;
  };
  for (; extent.height > 1 && is_thin(extent.y); --extent.height) ++extent.y;
  while (extent.height > 1 && is_thin(extent.br().y - 1)) --extent.height;
  return extent;
}

// A shadow fades, but a band ends: just beyond its top or bottom the colour is another.
bool has_edge(const cv::Mat& background, const cv::Rect& band) {
  const auto steps = [&](int inside, int outside) {
    if (outside < 0 || outside >= background.rows) return false;
    int sharp = 0;
    for (int x = band.x; x < band.br().x; ++x) {
      sharp +=
          distance(background.at<cv::Vec3b>(inside, x), background.at<cv::Vec3b>(outside, x)) > kOtherColor;
    }
    return sharp > kFilledShare * band.width;
  };
  return steps(band.y + 1, band.y - 2) || steps(band.br().y - 2, band.br().y + 1);
}

}  // namespace

Background background_of(const cv::Mat& picture, float em) {
  Background background{.step =
                            std::clamp(cvRound(kSampleStep * em), 1, std::min(picture.cols, picture.rows))};
  const cv::Size size(picture.cols / background.step, picture.rows / background.step);
  cv::resize(picture(cv::Rect({}, size * background.step)), background.colors, size, 0, 0, cv::INTER_NEAREST);
  cv::medianBlur(background.colors, background.colors, kVoteWindow);
  return background;
}

std::vector<Fill> find_bands(const Background& samples, std::span<const Run> words, float em) {
  const auto& [background, step] = samples;
  const cv::Size size = background.size();
  const cv::Vec3b paper = paper_color(background);

  std::vector<Fill> bands;
  cv::Mat flooded = cv::Mat::zeros(size + cv::Size(2, 2), CV_8U);
  for (const Run& word : words) {
    const cv::Point seed(std::clamp(cvFloor(word.box.left / step) - 1, 0, size.width - 1),
                         std::clamp(cvFloor(word.box.center().y / step), 0, size.height - 1));
    const cv::Vec3b color = background.at<cv::Vec3b>(seed);
    if (flooded.at<uchar>(seed + cv::Point(1, 1)) || distance(color, paper) <= kOtherColor) continue;
    cv::Rect extent;
    const cv::Scalar tolerance = cv::Scalar::all(kSameColor);
    const int area = cv::floodFill(background, flooded, seed, {}, &extent, tolerance, tolerance,
                                   4 | cv::FLOODFILL_FIXED_RANGE | cv::FLOODFILL_MASK_ONLY);
    const float filled = static_cast<float>(area) / extent.area();
    extent = without_leaks(flooded(cv::Rect({1, 1}, size)), extent);
    // A sample is the first pixel of its square, so an edge lies half a step before it.
    const Box box = Transform{.e = -0.5F, .f = -0.5F}(box_of(extent)).scaled(step);
    if (filled < kFilledShare || box.width() < kNarrowest * em || box.height() < kLowest * em ||
        extent.height < 2 || !has_edge(background, extent)) {
      continue;
    }
    bands.push_back({box, static_cast<std::uint32_t>(color[2] << 16 | color[1] << 8 | color[0])});
  }
  return bands;
}

}  // namespace bifolio::vision
