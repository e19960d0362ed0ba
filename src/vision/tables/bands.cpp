// The background is sampled coarsely and the ink is voted out of it. From each word that does not stand on
// the paper's colour, a flood finds how far its background goes; a band is a flood that fills its box.
#include "vision/tables/bands.h"

#include <algorithm>
#include <array>

#include <opencv2/imgproc.hpp>

namespace bifolio::vision {
namespace {

constexpr float kSampleStep = 0.25F;  // Ems.
constexpr int kVoteWindow = 5;        // Samples.
constexpr int kSameColor = 6;         // Levels, in each channel.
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

std::vector<Fill> find_bands(const cv::Mat& picture, std::span<const Box> words, float em) {
  const int step = std::max(1, cvRound(kSampleStep * em));
  const cv::Size size(picture.cols / step, picture.rows / step);
  if (std::min(size.width, size.height) < kVoteWindow) return {};
  cv::Mat background;
  cv::resize(picture(cv::Rect({}, size * step)), background, size, 0, 0, cv::INTER_NEAREST);
  cv::medianBlur(background, background, kVoteWindow);
  const cv::Vec3b paper = paper_color(background);

  std::vector<Fill> bands;
  cv::Mat flooded = cv::Mat::zeros(size + cv::Size(2, 2), CV_8U);
  for (const Box& word : words) {
    const cv::Point seed(std::clamp(cvFloor(word.left / step) - 1, 0, size.width - 1),
                         std::clamp(cvFloor(word.center().y / step), 0, size.height - 1));
    const cv::Vec3b color = background.at<cv::Vec3b>(seed);
    if (flooded.at<uchar>(seed + cv::Point(1, 1)) || distance(color, paper) <= kOtherColor) continue;
    cv::Rect extent;
    const cv::Scalar tolerance = cv::Scalar::all(kSameColor);
    const int area = cv::floodFill(background, flooded, seed, {}, &extent, tolerance, tolerance,
                                   4 | cv::FLOODFILL_FIXED_RANGE | cv::FLOODFILL_MASK_ONLY);
    const Box box = Box(extent.x, extent.y, extent.br().x, extent.br().y).scaled(step);
    if (area < kFilledShare * extent.area() || box.width() < kNarrowest * em || box.height() < kLowest * em ||
        extent.height < 2 || !has_edge(background, extent)) {
      continue;
    }
    bands.push_back({box, static_cast<std::uint32_t>(color[2] << 16 | color[1] << 8 | color[0])});
  }
  return bands;
}

}  // namespace bifolio::vision
