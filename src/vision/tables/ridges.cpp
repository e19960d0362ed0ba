// A pixel is on a ridge when it is darker than its background, and than the picture a little way off on both
// sides. That needs no threshold for the paper, so it holds under the shadows of a photo and on shaded cells.
// Ridge pixels are pooled along the line and then traced, which follows a rule that slopes or bends a little.
#include "vision/tables/ridges.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

namespace bifolio::vision {
namespace {

constexpr int kContrast = 10;  // Grey levels. Noise passes this too, but never all along a line.
constexpr double kPooledShare = 0.7;
constexpr int kPoolsInLine = 3;  // Fewer is a thick line that crosses.
constexpr float kSteepest = 0.08F;
// In ems.
constexpr float kSideDistance = 0.25F;
constexpr float kPoolLength = 0.3F;
constexpr float kShortestAcross = 1.6F;  // Longer than a dash.
constexpr float kShortestDown = 1.1F;    // Longer than a letter's stem.
// In heights of the word that a line lies in.
constexpr float kLongestStem = 2.5F;
constexpr float kLongestSerifs = 8;    // The tops and feet of capitals run together.
constexpr float kLetterMargin = 0.2F;  // A rule may pass through this much of a word's box.

Box transposed(const Box& box) { return {box.top, box.left, box.bottom, box.right}; }

cv::Rect pixels_of(const Box& box, const cv::Mat& picture) {
  const Box inside = intersect(box, Box(0, 0, picture.cols, picture.rows));
  if (inside.empty()) return {};
  return {cv::Point(cvRound(inside.left), cvRound(inside.top)),
          cv::Point(cvRound(inside.right), cvRound(inside.bottom))};
}

cv::Mat ridge_mask(const cv::Mat& grey, const cv::Mat& background, float em) {
  const int distance = std::max(2, cvRound(kSideDistance * em));
  // Looking diagonally too carries a line through its crossings.
  cv::Mat light;
  cv::dilate(grey, light, cv::Mat::ones(1, 2 * distance + 1, CV_8U));
  cv::Mat mask(grey.size(), CV_8U);
  for (int y = 0; y < grey.rows; ++y) {
    const auto side = [&](int row) {
      return light.row(cv::borderInterpolate(row, grey.rows, cv::BORDER_REFLECT_101));
    };
    cv::Mat row = mask.row(y);
    cv::min(side(y - distance), side(y + distance), row);
  }
  cv::min(mask, background, mask);
  cv::subtract(mask, grey, mask);
  cv::threshold(mask, mask, kContrast, 255, cv::THRESH_BINARY);
  return mask;
}

std::vector<Box> trace(const cv::Mat& mask, float em, float shortest) {
  const int pool = std::max(2, cvRound(kPoolLength * em));
  if (mask.cols < pool) return {};
  cv::Mat pooled, labels, extents, centers;
  cv::resize(mask.colRange(0, mask.cols / pool * pool), pooled, {mask.cols / pool, mask.rows}, 0, 0,
             cv::INTER_AREA);
  cv::morphologyEx(pooled > kPooledShare * 255, pooled, cv::MORPH_OPEN,
                   cv::Mat::ones(1, kPoolsInLine, CV_8U));
  const int count = cv::connectedComponentsWithStats(pooled, labels, extents, centers);
  std::vector<Box> lines;
  for (int label = 1; label < count; ++label) {
    const int* extent = extents.ptr<int>(label);
    const float left = extent[cv::CC_STAT_LEFT] * pool, length = extent[cv::CC_STAT_WIDTH] * pool;
    const float thickness = static_cast<float>(extent[cv::CC_STAT_AREA]) / extent[cv::CC_STAT_WIDTH];
    if (length < shortest || extent[cv::CC_STAT_HEIGHT] > kSteepest * length + em) continue;
    const float y = centers.at<double>(label, 1) + 0.5;
    lines.push_back({left, y - thickness / 2, left + length, y + thickness / 2});
  }
  return lines;
}

}  // namespace

std::vector<Box> find_ridges(const cv::Mat& grey, const cv::Mat& background, std::span<const Box> words,
                             float em) {
  cv::Mat across = ridge_mask(grey, background, em);
  cv::Mat letters = cv::Mat::zeros(grey.size(), CV_8U);  // The height of the word there.
  for (const Box& word : words) {
    const float margin = kLetterMargin * word.height();
    across(pixels_of(word.grown(0, -margin), grey)) = 0;
    letters(pixels_of(word.grown(0, margin / 2), grey)) = word.height();
  }
  std::vector<Box> rules = trace(across, em, kShortestAcross * em);
  for (const Box& line : trace(ridge_mask(grey.t(), background.t(), em), em, kShortestDown * em)) {
    rules.push_back(transposed(line));
  }
  std::erase_if(rules, [&](const Box& rule) {
    const cv::Mat crossed = letters(pixels_of(rule.grown(1, 1), grey));
    if (2 * static_cast<std::size_t>(cv::countNonZero(crossed)) <= crossed.total()) return false;
    double tallest = 0;
    cv::minMaxLoc(crossed, nullptr, &tallest);
    return rule.height() < kLongestStem * tallest && rule.width() < kLongestSerifs * tallest;
  });
  return rules;
}

}  // namespace bifolio::vision
