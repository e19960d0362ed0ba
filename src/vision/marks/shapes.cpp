#include "vision/marks/shapes.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include <opencv2/imgproc.hpp>

namespace bifolio::vision {
namespace {

// In ems.
constexpr float kSmallestBox = 0.55F, kLargestBox = 1.9F;
constexpr float kShortestDash = 0.2F, kLongestHyphen = 0.42F, kLongestEnDash = 0.75F, kLongestDash = 1.3F;
constexpr float kThickestDash = 0.14F;
constexpr float kSmallestPlus = 0.35F, kLargestPlus = 0.9F;
constexpr float kSmallestTick = 0.4F, kLargestTick = 1.6F;

constexpr float kMostAspect = 1.22F;  // Of a square. Letters with straight sides are narrower.
constexpr float kWidestBox = 1.7F;    // Of its height.
constexpr float kWholeStroke = 0.92F;
constexpr float kMarked = 0.08F, kSolid = 0.85F;  // Of the middle of a box.

float share_inked(const cv::Mat& ink) { return ink.empty() ? 0 : 1.F * cv::countNonZero(ink) / ink.total(); }

bool is_square(cv::Size size) {
  return std::max(size.width, size.height) <= kMostAspect * std::min(size.width, size.height);
}

// The share of its length that a level or upright band has ink on, which allows for a slight slope.
float coverage(const cv::Mat& band) {
  cv::Mat line;
  cv::reduce(band, line, band.cols > band.rows ? 0 : 1, cv::REDUCE_MAX);
  return share_inked(line);
}

// From the first to the last row that has nearly as much ink as the fullest.
cv::Range full_rows(const cv::Mat& ink) {
  constexpr float kNearly = 0.75F;
  std::vector<int> counts(ink.rows);
  for (int y = 0; y < ink.rows; ++y) counts[y] = cv::countNonZero(ink.row(y));
  const auto is_full = [least = kNearly * std::ranges::max(counts)](int count) { return count >= least; };
  return cv::Range(std::ranges::find_if(counts, is_full) - counts.begin(),
                   counts.rend() - std::find_if(counts.rbegin(), counts.rend(), is_full));
}

// Its corners tell it from an O or a D.
bool is_frame(const cv::Mat& ink, float em) {
  if (ink.rows < kSmallestBox * em || ink.rows > kLargestBox * em) return false;
  if (ink.rows > kMostAspect * ink.cols || ink.cols > kWidestBox * ink.rows) return false;
  const int edge = std::max(2, ink.rows / 10);
  if (ink.rows < 4 * edge) return false;
  return std::min({coverage(ink.rowRange(0, edge)), coverage(ink.rowRange(ink.rows - edge, ink.rows)),
                   coverage(ink.colRange(0, edge)), coverage(ink.colRange(ink.cols - edge, ink.cols))}) >=
         kWholeStroke;
}

bool is_plus(const cv::Mat& ink, float em) {
  if (ink.cols < kSmallestPlus * em || ink.cols > kLargestPlus * em || !is_square(ink.size())) return false;
  const int w = ink.cols / 3, h = ink.rows / 3;
  for (const int x : {0, ink.cols - w})
    for (const int y : {0, ink.rows - h})
      if (share_inked(ink(cv::Rect(x, y, w, h))) > kMarked) return false;
  return w > 0 && coverage(ink.rowRange(h, ink.rows - h)) >= kWholeStroke &&
         coverage(ink.colRange(w, ink.cols - w)) >= kWholeStroke;
}

// A short stroke down and a long one up: one stretch of ink in each column, and a lower edge like a "v".
bool is_tick(const cv::Mat& ink, float em) {
  const auto [narrow, wide] = std::minmax(ink.cols, ink.rows);
  if (narrow < kSmallestTick * em || wide > kLargestTick * em || 2 * narrow < wide) return false;
  std::vector<cv::Rect> columns(ink.cols);
  for (int x = 0; x < ink.cols; ++x) columns[x] = cv::boundingRect(ink.col(x));
  int spanned = 0;
  for (const cv::Rect& column : columns) spanned += column.height;
  const auto foot = [](const cv::Rect& column) { return column.br().y; };
  const auto point = std::ranges::max_element(columns, {}, foot);
  const auto turn = point - columns.begin();
  int travel = 0;
  for (const auto [a, b] : std::views::pairwise(columns)) travel += std::abs(foot(a) - foot(b));
  const bool falls_then_rises = travel <= 2 * ink.rows - foot(columns.front()) - foot(columns.back()) + 2;
  return cv::countNonZero(ink) >= kWholeStroke * spanned && 2 * share_inked(ink) < 1 &&
         8 * turn >= ink.cols && 2 * turn < ink.cols && 5 * columns.front().y > ink.rows &&
         3 * foot(columns.back()) < ink.rows && falls_then_rises;
}

}  // namespace

cv::Rect frame_in(const cv::Mat& ink, float em) {
  if (std::min(ink.rows, ink.cols) < kSmallestBox * em) return {};
  if (is_frame(ink, em)) return {{}, ink.size()};
  const cv::Range rows = full_rows(ink), columns = full_rows(ink.t());
  const cv::Rect inner(columns.start, rows.start, columns.size(), rows.size());
  // What overshoots has to be a mere stroke.
  const bool is_most = 4 * cv::countNonZero(ink(inner)) > 3 * cv::countNonZero(ink);
  return is_most && is_frame(ink(inner), em) ? inner : cv::Rect();
}

std::string_view state_of_box(const cv::Mat& framed) {
  const int w = (framed.cols + 3) / 4, h = (framed.rows + 3) / 4;
  const float share = share_inked(framed(cv::Rect(w, h, framed.cols - 2 * w, framed.rows - 2 * h)));
  if (share_inked(framed) > kSolid) return {};
  return share > kMarked ? "☒" : "☐";
}

std::string_view sign_in(const cv::Mat& ink, float em) {
  const float length = ink.cols / em;
  if (ink.rows <= kThickestDash * em + 1) {
    if (length < kShortestDash || length > kLongestDash || ink.cols < std::max(3, 2 * ink.rows)) return {};
    return length < kLongestHyphen ? "-" : length < kLongestEnDash ? "–" : "—";
  }
  return is_plus(ink, em) ? "+" : is_tick(ink, em) ? "✓" : "";
}

}  // namespace bifolio::vision
