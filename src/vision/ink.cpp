// A detector's box is only roughly as high as the type in it, and a recogniser only roughly knows where each
// character stands. The ink is exact: summed along rows it gives the baseline and the height of the letters,
// and summed down columns, the gaps between words.
#include "vision/ink.h"

#include <algorithm>
#include <numeric>
#include <span>

#include <opencv2/imgproc.hpp>

namespace bifolio::vision {
namespace {

constexpr int kRows = 48;  // Every line is measured at this height.
constexpr int kMaxColumns = 1 << 15;
// Shares of the fullest row. Ascenders fill about a tenth as much as the bodies of the letters do.
constexpr float kEmptyRow = 0.035F, kValleyRow = 0.2F;
constexpr int kRuleLength = 3 * kRows / 2;  // No letter has so long a stroke, though joined scripts do.

// 1 on ink and 0 on paper, whichever is darker.
cv::Mat ink_mask(const cv::Mat& grey) {
  cv::Mat mask;
  cv::threshold(grey, mask, 0, 1, cv::THRESH_BINARY_INV | cv::THRESH_OTSU);
  if (cv::countNonZero(mask) > mask.total() / 2) mask ^= 1;
  return mask;
}

// Underlines and the borders of cells lie outside the middle of the line.
void erase_rules(cv::Mat& mask) {
  for (int y = 0; y < kRows; ++y) {
    if (y >= kRows / 4 && y < 3 * kRows / 4) continue;
    uchar* const end = mask.ptr(y) + mask.cols;
    for (uchar* start = mask.ptr(y); (start = std::find(start, end, 1)) != end;) {
      uchar* const stop = std::find(start, end, 0);
      if (stop - start >= std::min(kRuleLength, mask.cols * 9 / 10)) std::fill(start, stop, 0);
      start = stop;
    }
  }
}

// The last row of the line's own ink, going from `start` by `step`: before an empty row, or before the ink
// of the next line begins to rise.
int last_row(std::span<const int> rows, int start, int step) {
  const int fullest = rows[start];
  int y = start;
  for (; y + step >= 0 && y + step < kRows; y += step) {
    const int next = rows[y + step];
    const bool outside_middle = std::abs(y - kRows / 2) > kRows / 4;
    const bool rises = outside_middle && rows[y] < kValleyRow * fullest && next > rows[y] * 5 / 4;
    if ((next <= kEmptyRow * fullest && std::abs(y + step - kRows / 2) > kRows / 8) || rises) break;
  }
  return y;
}

// Most letters stand on it, so there the rows lose the largest share of their ink.
int baseline_row(std::span<const int> rows, int top, int bottom) {
  const auto at = [&](int y) { return y >= top && y <= bottom ? rows[y] : 0; };
  int best = bottom + 1, steepest = 0;
  for (int y = (top + bottom) / 2 + 1; y <= bottom + 1; ++y) {
    const int drop = at(y - 2) + at(y - 1) - at(y) - at(y + 1);
    if (drop > steepest) steepest = drop, best = y;
  }
  return best;
}

// A stroke's area is its width times half its outline.
float mean_stroke_width(const cv::Mat& mask) {
  if (mask.rows < 2 || mask.cols < 2) return 0;
  const double outline = cv::norm(mask.rowRange(1, mask.rows), mask.rowRange(0, mask.rows - 1), cv::NORM_L1) +
                         cv::norm(mask.colRange(1, mask.cols), mask.colRange(0, mask.cols - 1), cv::NORM_L1);
  return outline == 0 ? 0 : 2 * cv::countNonZero(mask) / outline;
}

}  // namespace

Ink::Ink(const cv::Mat& line) {
  const float row_height = static_cast<float>(line.rows) / kRows;
  cv::Mat grey;
  cv::cvtColor(line, grey, cv::COLOR_BGR2GRAY);
  cv::resize(grey, grey, {std::clamp(cvRound(line.cols / row_height), 1, kMaxColumns), kRows});
  scale_ = static_cast<float>(grey.cols) / line.cols;
  cv::Mat mask = ink_mask(grey);
  erase_rules(mask);

  std::vector<int> rows(kRows);
  for (int y = 0; y < kRows; ++y) rows[y] = cv::countNonZero(mask.row(y));
  const int fullest = std::max_element(rows.begin() + kRows / 3, rows.end() - kRows / 3) - rows.begin();
  const int top = last_row(rows, fullest, -1), bottom = last_row(rows, fullest, 1);
  top_ = top * row_height;
  bottom_ = (bottom + 1) * row_height;
  baseline_ = baseline_row(rows, top, bottom) * row_height;
  stroke_width_ =
      mean_stroke_width(mask.rowRange(std::max(0, top - 1), std::min(kRows, bottom + 2))) * row_height;

  columns_.resize(mask.cols);
  cv::Mat sums(columns_, false);
  for (int y = top; y <= bottom; ++y) sums += mask.row(y).reshape(1, mask.cols);
  for (auto start = columns_.begin(); (start = std::find(start, columns_.end(), 0)) != columns_.end();) {
    const auto stop = std::find_if(start, columns_.end(), std::identity{});
    gaps_.push_back({(start - columns_.begin()) / scale_, (stop - columns_.begin()) / scale_});
    start = stop;
  }
}

int Ink::column_at(float x) const { return std::clamp<int>(cvRound(x * scale_), 0, columns_.size()); }

Interval Ink::widest_gap(Interval range) const {
  Interval widest{range.middle(), range.middle()};
  auto gap = std::ranges::lower_bound(gaps_, range.begin, {}, &Interval::middle);
  for (; gap != gaps_.end() && gap->middle() < range.end; ++gap) {
    if (gap->length() > widest.length()) widest = *gap;
  }
  return widest;
}

Interval Ink::tightened(Interval range) const {
  int begin = column_at(range.begin), end = column_at(range.end);
  while (begin < end && columns_[begin] == 0) ++begin;
  while (begin < end && columns_[end - 1] == 0) --end;
  return begin < end ? Interval{begin / scale_, end / scale_} : range;
}

float Ink::amount(Interval range) const {
  const int begin = column_at(range.begin), end = std::max(begin, column_at(range.end));
  return std::accumulate(columns_.begin() + begin, columns_.begin() + end, 0);
}

}  // namespace bifolio::vision
