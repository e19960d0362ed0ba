#include "vision/symbols/blots.h"

#include <algorithm>
#include <array>
#include <ranges>

#include <opencv2/imgproc.hpp>

namespace bifolio::vision {
namespace {

// In pixels, of which an em has `kSymbolEm`.
constexpr int kPaperPatch = 32;
constexpr int kLongBar = 71, kThickestBar = 7;
constexpr int kLargestSymbol = 160;
constexpr int kNarrowestSymbol = 6;
constexpr int kThickestJoint = 12;

constexpr float kClearShare = 0.5F;  // Of a bar's length, without ink right over it or right under it.
constexpr std::size_t kMostCuts = 4;
constexpr float kSlant = 0.25F;

void for_each_pixel(const Blot& blot, cv::Point2f along, const auto& visit) {
  for (int y = 0; y < blot.mask.rows; ++y)
    for (int x = 0; x < blot.mask.cols; ++x)
      if (blot.mask.at<uchar>(y, x) != 0) visit(cv::Point(x, y), along.x * x + along.y * y);
}

Cuts cuts_along(const Blot& blot, cv::Point2f along) {
  std::vector<int> ink(blot.rect.width + blot.rect.height);
  for_each_pixel(blot, along, [&](cv::Point, float at) { ++ink[static_cast<int>(at)]; });
  const auto is_inked = [](int amount) { return amount > 0; };
  const int first = std::ranges::find_if(ink, is_inked) - ink.begin(),
            end = std::ranges::find_last_if(ink, is_inked).begin() + 1 - ink.begin();
  std::vector<int> thin;
  for (int at = first + kNarrowestSymbol / 2; at < end - kNarrowestSymbol / 2; ++at)
    if (ink[at] <= std::min({ink[at - 1], ink[at + 1], kThickestJoint})) thin.push_back(at);
  std::ranges::stable_sort(thin, {}, [&](int at) { return 2 * ink[at] + ink[at - 1] + ink[at + 1]; });
  std::vector<float> places;
  for (const int at : thin) {
    const auto is_near = [&](float other) { return std::abs(other - at) < kNarrowestSymbol - 1; };
    if (places.size() < kMostCuts + blot.rect.width / kSymbolEm && std::ranges::none_of(places, is_near))
      places.push_back(at + 0.5F);
  }
  places.append_range(std::array<float, 2>{1.F * first, 1.F * end});
  std::ranges::sort(places);
  return {along, std::move(places)};
}

// The serifs of heavy type may run together too, but have their letters on them.
bool is_clear(const cv::Mat& ink, const cv::Rect& bar) {
  const auto is_clear_at = [&](int y) {
    return y < 0 || y >= ink.rows ||
           cv::countNonZero(ink(cv::Rect(bar.x, y, bar.width, 1))) < (1 - kClearShare) * bar.width;
  };
  return is_clear_at(bar.y - 2) && is_clear_at(bar.br().y + 1);
}

}  // namespace

cv::Mat ink_of_page(const cv::Mat& grey) {
  cv::Mat paper, even, ink;
  cv::resize(grey, paper, {grey.cols / kPaperPatch + 1, grey.rows / kPaperPatch + 1}, 0, 0,
             cv::INTER_NEAREST);
  cv::dilate(paper, paper, cv::Mat::ones(3, 3, CV_8U));
  cv::resize(paper, paper, grey.size());
  cv::divide(grey, paper, even, 255);
  cv::threshold(even, ink, 0, 255, cv::THRESH_BINARY_INV | cv::THRESH_OTSU);
  return ink;
}

std::vector<Blot> blots_of(const cv::Mat& ink) {
  cv::Mat labels, statistics, centres;
  const int count = cv::connectedComponentsWithStats(ink, labels, statistics, centres);
  std::vector<Blot> blots;
  for (int label = 1; label < count; ++label) {
    const auto* row = statistics.ptr<int>(label);
    const cv::Rect rect(row[cv::CC_STAT_LEFT], row[cv::CC_STAT_TOP], row[cv::CC_STAT_WIDTH],
                        row[cv::CC_STAT_HEIGHT]);
    if (rect.area() >= 4 && std::min(rect.width, rect.height) < kLargestSymbol)
      blots.push_back({rect, labels(rect) == label});
  }
  return blots;
}

std::vector<cv::Rect> take_long_bars(cv::Mat& ink) {
  cv::Mat strokes;
  cv::dilate(ink, strokes, cv::Mat::ones(3, 1, CV_8U));  // A bar is seldom quite level.
  cv::morphologyEx(strokes, strokes, cv::MORPH_OPEN, cv::Mat::ones(1, kLongBar, CV_8U));
  std::vector<cv::Rect> bars;
  for (const auto& [rect, mask] : blots_of(strokes)) {
    if (cv::countNonZero(mask) > (kThickestBar + 2) * rect.width || !is_clear(ink, rect)) continue;
    ink(rect).setTo(0, mask);
    bars.push_back(rect);
  }
  return bars;
}

cv::Rect bar_of_radical(const Blot& radical) {
  const cv::Mat under =
      radical.mask.rowRange(std::min(kThickestBar, radical.mask.rows - 1), radical.mask.rows);
  const int left = cv::boundingRect(under).br().x + 2, length = radical.rect.width - left;
  return length > kNarrowestSymbol ? cv::Rect(radical.rect.x + left, radical.rect.y, length, 2) : cv::Rect();
}

Blot joined(std::span<const Blot* const> parts) {
  Blot whole;
  for (const Blot* part : parts) whole.rect |= part->rect;
  whole.mask = cv::Mat::zeros(whole.rect.size(), CV_8U);
  for (const Blot* part : parts) whole.mask(part->rect - whole.rect.tl()) |= part->mask;
  return whole;
}

std::vector<Cuts> likely_cuts(const Blot& blot) {
  return {cuts_along(blot, {1, 0}), cuts_along(blot, {1, kSlant}), cuts_along(blot, {0, 1})};
}

Blot slice(const Blot& blot, cv::Point2f along, float begin, float end) {
  cv::Mat mask = cv::Mat::zeros(blot.mask.size(), CV_8U);
  for_each_pixel(blot, along, [&](cv::Point pixel, float at) {
    if (at >= begin && at < end) mask.at<uchar>(pixel) = 255;
  });
  const cv::Rect inked = cv::boundingRect(mask);
  return {inked + blot.rect.tl(), mask(inked)};
}

}  // namespace bifolio::vision
