// A pixel is on a ridge when it is darker than its background, and than the picture a little way off on both
// sides. That needs no threshold for the paper, so it holds under the shadows of a photo and on shaded cells.
// Ridge pixels are pooled along the line and then traced, which follows a rule that slopes or bends a little.
#include "vision/tables/ridges.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "vision/pixels.h"

namespace bifolio::vision {
namespace {

constexpr double kPooledShare = 0.7;
constexpr int kPoolsInLine = 3;  // Fewer is a thick line that crosses.
constexpr float kSteepest = 0.08F;
// In ems.
constexpr float kSideDistance = 0.25F;
constexpr float kPoolLength = 0.3F;
constexpr float kShortestAcross = 1.6F;  // Longer than a dash.
constexpr float kShortestDown = 1.1F;    // Longer than a letter's stem.
// In heights of the word that a line lies in.
constexpr float kLongestStem = 3;
constexpr float kLongestSerifs = 10;  // The tops and feet of capitals run together.
constexpr float kOvershoot = 0.1F;

Box transposed(const Box& box) { return {box.top, box.left, box.bottom, box.right}; }

cv::Mat ridge_mask(const cv::Mat& grey, const cv::Mat& background, float em, int contrast) {
  const int distance = std::max(2, cvRound(kSideDistance * em));
  // Looking diagonally carries a line through its crossings, and looking further finds a thick or double one.
  cv::Mat light, mask;
  cv::dilate(grey, light, cv::Mat::ones(3, 2 * distance + 1, CV_8U));
  const int offset = distance + 1;
  cv::copyMakeBorder(light, light, offset, offset, 0, 0, cv::BORDER_REFLECT_101);
  cv::min(light.rowRange(0, grey.rows), light.rowRange(2 * offset, light.rows), mask);
  cv::min(mask, background, mask);
  cv::subtract(mask, grey, mask);
  cv::threshold(mask, mask, contrast, 255, cv::THRESH_BINARY);
  return mask;
}

std::vector<Box> trace(const cv::Mat& mask, float em, float shortest) {
  const int pool = std::max(2, cvRound(kPoolLength * em));
  if (mask.cols < pool) return {};
  cv::Mat pooled;
  cv::resize(mask.colRange(0, mask.cols / pool * pool), pooled, {mask.cols / pool, mask.rows}, 0, 0,
             cv::INTER_AREA);
  cv::morphologyEx(pooled > kPooledShare * 255, pooled, cv::MORPH_OPEN,
                   cv::Mat::ones(1, kPoolsInLine, CV_8U));
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(pooled, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
  std::vector<Box> lines;
  for (const std::vector<cv::Point>& outline : outlines) {
    const cv::Rect extent = cv::boundingRect(outline);
    const float left = extent.x * pool, length = extent.width * pool;
    if (length < shortest || extent.height > kSteepest * length + em) continue;
    const float thickness = 1 + cv::contourArea(outline) / extent.width;
    const float y = cv::mean(outline)[1] + 0.5;
    lines.push_back({left, y - thickness / 2, left + length, y + thickness / 2});
  }
  return lines;
}

// The mean height of the words that hold most of the line; 0 if it is mostly clear. `letters` has the words'
// heights.
double height_around(const Box& line, const cv::Mat& letters) {
  const cv::Mat crossed = letters(pixels_of(line.grown(1, 1), letters));
  const std::size_t inside = cv::countNonZero(crossed);
  return 2 * inside > crossed.total() ? cv::sum(crossed)[0] / inside : 0;
}

}  // namespace

std::vector<Box> find_ridges(const cv::Mat& grey, const cv::Mat& background, std::span<const Box> words,
                             float em, int contrast) {
  cv::Mat letters = cv::Mat::zeros(grey.size(), CV_8U);
  for (const Box& word : words)
    letters(pixels_of(word.grown(1, kOvershoot * word.height()), grey)) = word.height();
  std::vector<Box> rules = trace(ridge_mask(grey, background, em, contrast), em, kShortestAcross * em);
  for (const Box& line : trace(ridge_mask(grey.t(), background.t(), em, contrast), em, kShortestDown * em)) {
    rules.push_back(transposed(line));
  }
  std::erase_if(rules, [&](const Box& rule) {
    const double height = height_around(rule, letters);
    return rule.width() < kLongestSerifs * height && rule.height() < kLongestStem * height;
  });
  return rules;
}

}  // namespace bifolio::vision
