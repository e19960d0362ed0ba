// A pixel is on a ridge when the picture is lighter a little way off on both sides of it. That needs no
// threshold for the paper, so it holds under the shadows of a photo and on shaded cells. Ridge pixels are
// pooled along the line and then traced, which follows a rule that slopes or bends a little.
#include "vision/tables/ridges.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

namespace bifolio::vision {
namespace {

constexpr int kContrast = 22;  // Grey levels: above the noise of a scan, below a light grey hairline.
constexpr double kPooledShare = 0.7;
// In ems.
constexpr float kSideDistance = 0.25F;
constexpr float kPoolLength = 0.35F;
constexpr float kShortestAcross = 1.6F;  // Longer than a dash.
constexpr float kShortestDown = 1.1F;    // Longer than a letter's stem.
// In heights of the word that a line lies in.
constexpr float kLongestStem = 2.5F;
constexpr float kLongestSerifs = 8;  // The tops and feet of capitals run together.

constexpr float kSteepest = 0.08F;
constexpr float kLetterMargin = 0.2F;  // Of a word's height: a rule may pass through the rest of its box.

Box transposed(const Box& box) { return {box.top, box.left, box.bottom, box.right}; }

cv::Rect pixels_of(const Box& box, const cv::Mat& picture) {
  const Box inside =
      intersect(box, {0, 0, static_cast<float>(picture.cols), static_cast<float>(picture.rows)});
  return inside.empty() ? cv::Rect()
                        : cv::Rect(cv::Point(cvRound(inside.left), cvRound(inside.top)),
                                   cv::Point(cvRound(inside.right), cvRound(inside.bottom)));
}

cv::Mat ridge_mask(const cv::Mat& grey, float em) {
  const int distance = std::max(2, cvRound(kSideDistance * em));
  // Looking diagonally too carries a line through its crossings.
  cv::Mat light;
  cv::dilate(grey, light, cv::Mat::ones(1, 2 * distance + 1, CV_8U));
  cv::copyMakeBorder(light, light, distance, distance, 0, 0, cv::BORDER_REFLECT_101);
  cv::Mat sides = cv::min(light.rowRange(0, grey.rows), light.rowRange(2 * distance, light.rows));
  cv::subtract(sides, grey, sides);
  return sides > kContrast;
}

std::vector<Box> trace(const cv::Mat& mask, float em, float shortest) {
  const int pool = std::max(2, cvRound(kPoolLength * em));
  if (mask.cols < pool) return {};
  cv::Mat pooled, labels, extents, centers;
  cv::resize(mask.colRange(0, mask.cols / pool * pool), pooled, {mask.cols / pool, mask.rows}, 0, 0,
             cv::INTER_AREA);
  const int count = cv::connectedComponentsWithStats(pooled > kPooledShare * 255, labels, extents, centers);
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

std::vector<Box> find_ridges(const cv::Mat& grey, std::span<const Box> words, float em) {
  cv::Mat across = ridge_mask(grey, em);
  cv::Mat letters = cv::Mat::zeros(grey.size(), CV_8U);  // The height of the word there.
  for (const Box& word : words) {
    across(pixels_of(word.grown(0, -kLetterMargin * word.height()), grey)) = 0;
    letters(pixels_of(word.grown(0, kLetterMargin * word.height() / 2), grey)) = word.height();
  }
  std::vector<Box> rules = trace(across, em, kShortestAcross * em);
  for (const Box& line : trace(ridge_mask(grey.t(), em), em, kShortestDown * em))
    rules.push_back(transposed(line));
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
