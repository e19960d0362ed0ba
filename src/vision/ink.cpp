// A detector's box is only roughly as high as the type in it, and a recogniser only roughly knows where each
// character stands. The ink is exact: summed along rows it gives the baseline and the height of the letters,
// and summed down columns, the gaps between words.
#include "vision/ink.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include <opencv2/imgproc.hpp>

#include "vision/pixels.h"

namespace bifolio::vision {
namespace {

constexpr int kRows = 48;  // Every line is measured at this height.
constexpr int kMaxColumns = 1 << 15;
// Of the fullest row. Ascenders fill about a twentieth as much as the bodies of the letters do.
constexpr float kEmptyRow = 0.02F;
constexpr int kLeastChroma = 60;            // Black print in a photo has up to half of this.
constexpr int kRuleLength = 3 * kRows / 2;  // No letter has so long a stroke, though joined scripts do.

// No letter reaches both edges of its rectangle, so a column of ink that does is the border of a cell.
// Without it, the gap between the two cells shows.
void erase_borders(cv::Mat& mask) {
  for (int x = 0; x < mask.cols; ++x) {
    if (mask.at<uchar>(0, x) == 0 || mask.at<uchar>(kRows - 1, x) == 0) continue;
    if (cv::countNonZero(mask.col(x)) == kRows) mask.col(x) = 0;
  }
}

// Underlines and the rules between rows lie outside the middle of the line.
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

// Long thin strokes through the middle of the line, with letters above and below. One that runs from edge to
// edge of the rectangle is a rule that the text was typed over.
std::vector<cv::Range> find_strikes(const cv::Mat& mask) {
  constexpr int kClearance = kRows / 8;
  constexpr float kSparsest = 0.12F, kDensest = 0.62F;  // Of a row through letters.
  std::vector<cv::Range> strikes;
  for (int y = kRows / 3; y < 2 * kRows / 3; ++y) {
    const uchar *const row = mask.ptr(y), *const end = row + mask.cols;
    for (const uchar* start = row; (start = std::find(start, end, 1)) != end;) {
      const uchar* const stop = std::find(start, end, 0);
      const cv::Range stroke(std::exchange(start, stop) - row, stop - row);
      if (stroke.size() < kRuleLength || stroke.size() == mask.cols) continue;
      const auto crosses_letters = [&](int other) {
        const int ink = cv::countNonZero(mask.row(other).colRange(stroke));
        return ink >= kSparsest * stroke.size() && ink <= kDensest * stroke.size();
      };
      if (crosses_letters(y - kClearance) && crosses_letters(y + kClearance)) strikes.push_back(stroke);
    }
  }
  return strikes;
}

// Follows the strokes from row `start` by `step`, and gives the last row that enough of them reach. The
// letters of the next line do not count, since they are not joined to these.
int last_row(const cv::Mat& mask, int start, int step, int enough) {
  std::vector<uchar> reached(mask.ptr(start), mask.ptr(start) + mask.cols), next(mask.cols);
  int y = start;
  for (; y + step >= 0 && y + step < kRows; y += step) {
    const uchar* const row = mask.ptr(y + step);
    // Near the middle, all ink is the line's own.
    const uchar own = std::abs(y + step - kRows / 2) <= kRows / 6;
    int count = 0;
    for (int x = 1; x + 1 < mask.cols; ++x) {
      next[x] = row[x] & (own | reached[x - 1] | reached[x] | reached[x + 1]);
      count += next[x];
    }
    if (count < enough) break;
    reached.swap(next);
  }
  return y;
}

// The hue of the strokes, as the nearest corner of the colour cube; black when they have little of one.
std::uint32_t colour_of(const cv::Mat& line, const cv::Mat& mask) {
  cv::Vec3i sum;
  int count = 0;
  for (int y = kRows / 3; y < 2 * kRows / 3; y += 2) {
    for (int x = 1; x + 1 < mask.cols; x += 2) {
      if ((mask.at<uchar>(y, x - 1) & mask.at<uchar>(y, x) & mask.at<uchar>(y, x + 1)) == 0) continue;
      sum += line.at<cv::Vec3b>(y * line.rows / kRows,
                                static_cast<int>(std::int64_t{x} * line.cols / mask.cols));
      ++count;
    }
  }
  const auto [weakest, strongest] = std::ranges::minmax(sum.val);
  if (strongest - weakest <= kLeastChroma * count) return 0;
  std::uint32_t colour = 0;
  for (int channel = 0; channel < 3; ++channel) {
    if (sum[channel] - weakest > 2 * (strongest - sum[channel])) colour |= 0xC0U << 8 * channel;
  }
  return colour;
}

// The edge between two rows, from `first` to `last`, at which the ink changes most in the sense of `sign`.
// Most letters stand on the baseline, so there it falls; it rises at the top of the small letters.
int steepest_edge(std::span<const int> rows, int first, int last, int sign) {
  const auto at = [&](int y) { return y >= 0 && y < kRows ? rows[y] : 0; };
  int best = last, steepest = 0;
  for (int y = first; y <= last; ++y) {
    const int change = sign * (at(y) + at(y + 1) - at(y - 2) - at(y - 1));
    if (change > steepest) steepest = change, best = y;
  }
  return best;
}

// A stroke's area is its width times half its outline. The area is taken from the grey levels, since blur
// spreads the ink of a thin stroke without adding to it, and a threshold would make it as fat as a bold one.
float mean_stroke_width(const cv::Mat& grey, const cv::Mat& mask) {
  if (mask.rows < 2 || mask.cols < 2) return 0;
  const double outline = cv::norm(mask.rowRange(1, mask.rows), mask.rowRange(0, mask.rows - 1), cv::NORM_L1) +
                         cv::norm(mask.colRange(1, mask.cols), mask.colRange(0, mask.cols - 1), cv::NORM_L1);
  cv::Mat near_ink;
  cv::dilate(mask, near_ink, cv::Mat::ones(5, 5, CV_8U));
  const cv::Mat bare = near_ink == 0;
  if (outline == 0 || !cv::hasNonZero(bare)) return 0;
  const double paper = cv::mean(grey, bare)[0];
  double darkest = 0, lightest = 0;
  cv::minMaxLoc(grey, &darkest, &lightest, nullptr, nullptr, mask);
  const double full = std::max({paper - darkest, lightest - paper, 1.0});
  return 2 * std::abs(cv::mean(grey)[0] - paper) * grey.total() / full / outline;
}

// Compares each row with one further down: straight below it, and where an italic stem would be.
float slant_of(const cv::Mat& grey) {
  constexpr int kDown = 8, kLeft = 2;
  if (grey.rows <= kDown || grey.cols <= kLeft) return 0;
  const auto change = [&](int left) {
    const cv::Size size(grey.cols - kLeft, grey.rows - kDown);
    return cv::norm(grey({{kLeft, 0}, size}), grey({{kLeft - left, kDown}, size}), cv::NORM_L1);
  };
  const double upright = change(0), leaning = change(kLeft);
  return (upright - leaning) / (upright + leaning + 1);
}

}  // namespace

cv::Mat ink_mask(const cv::Mat& grey) {
  cv::Mat mask;
  // The level comes from the middle, or a black rule along the edge would make grey print count as paper.
  const cv::Mat middle = grey.rowRange(grey.rows / 3, grey.rows - grey.rows / 3);
  const double level = cv::threshold(middle, mask, 0, 1, cv::THRESH_OTSU);
  cv::threshold(grey, mask, level, 1, cv::THRESH_BINARY_INV);
  // Blurred print can cover half of its rectangle, and rules can cover both edges, but seldom both at once.
  const double edges = (cv::mean(mask.row(0))[0] + cv::mean(mask.row(mask.rows - 1))[0]) / 2;
  if (edges + 2 * cv::mean(mask)[0] > 1.5) mask ^= 1;
  return mask;
}

Ink::Ink(const cv::Mat& line) {
  const float row_height = static_cast<float>(line.rows) / kRows;
  cv::Mat grey;
  cv::resize(grey_of(line), grey, {std::clamp(cvRound(line.cols / row_height), 1, kMaxColumns), kRows});
  scale_ = static_cast<float>(grey.cols) / line.cols;
  cv::Mat mask = ink_mask(grey);
  erase_borders(mask);
  erase_rules(mask);
  for (const cv::Range& strike : find_strikes(mask))
    strikes_.push_back({strike.start / scale_, strike.end / scale_});

  std::vector<int> rows(kRows);
  for (int y = 0; y < kRows; ++y) rows[y] = cv::countNonZero(mask.row(y));
  const int fullest = std::max_element(rows.begin() + kRows / 3, rows.end() - kRows / 3) - rows.begin();
  const int enough = 1 + static_cast<int>(kEmptyRow * rows[fullest]);
  const int top = last_row(mask, fullest, -1, enough), bottom = last_row(mask, fullest, 1, enough);
  colour_ = colour_of(line, mask);
  top_ = top * row_height;
  bottom_ = (bottom + 1) * row_height;
  std::fill(rows.begin(), rows.begin() + top, 0);
  std::fill(rows.begin() + bottom + 1, rows.end(), 0);
  const int baseline = steepest_edge(rows, (top + bottom) / 2 + 1, bottom + 1, -1);
  mean_line_ = steepest_edge(rows, top, (top + 2 * baseline) / 3, 1) * row_height;
  baseline_ = baseline * row_height;
  const cv::Range body(std::max(0, top - 1), std::min(kRows, baseline + 1));
  stroke_width_ = mean_stroke_width(grey.rowRange(body), mask.rowRange(body)) * row_height;
  slant_ = slant_of(grey.rowRange(body));

  columns_.resize(mask.cols);
  for (int y = top; y <= bottom; ++y)
    std::transform(columns_.begin(), columns_.end(), mask.ptr(y), columns_.begin(), std::plus{});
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

bool Ink::is_struck(Interval range) const {
  constexpr float kAllButAStop = 0.75F;
  return std::ranges::any_of(strikes_, [&](const Interval& strike) {
    return std::min(strike.end, range.end) - std::max(strike.begin, range.begin) >=
           kAllButAStop * range.length();
  });
}

float Ink::amount(Interval range) const {
  const int begin = column_at(range.begin), end = std::max(begin, column_at(range.end));
  return std::accumulate(columns_.begin() + begin, columns_.begin() + end, 0);
}

}  // namespace bifolio::vision
