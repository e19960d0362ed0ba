#pragma once

#include <cstdint>
#include <vector>

#include <opencv2/core/mat.hpp>

namespace bifolio::vision {

struct Interval {
  float begin = 0, end = 0;

  float length() const { return end - begin; }
  float middle() const { return (begin + end) / 2; }
};

// 1 on ink and 0 on paper, in a grey picture that is mostly paper. Either may be the darker.
cv::Mat ink_mask(const cv::Mat& grey);

// Where the ink lies in the picture of one line, in its pixels, without rules and neighbouring lines.
class Ink {
 public:
  Ink() = default;
  explicit Ink(const cv::Mat& line);

  float top() const { return top_; }
  float mean_line() const { return mean_line_; }  // The top of the small letters, if most are.
  float baseline() const { return baseline_; }
  float bottom() const { return bottom_; }
  float stroke_width() const { return stroke_width_; }
  float slant() const { return slant_; }  // Above 0 where strokes lean to the right more than they stand.
  std::uint32_t colour() const { return colour_; }  // 0xRRGGBB, one of seven.

  // The widest blank whose middle is in `range`; an empty one in the middle of `range` if there is none.
  Interval widest_gap(Interval range) const;
  // `range` without the blanks at its ends.
  Interval tightened(Interval range) const;
  float amount(Interval range) const;
  // Whether a level line runs through all of `range`.
  bool is_struck(Interval range) const;

 private:
  int column_at(float x) const;

  float scale_ = 1;                    // From the line's pixels to columns.
  std::vector<std::uint8_t> columns_;  // How many pixels of each are inked.
  std::vector<Interval> gaps_, strikes_;
  float top_ = 0, mean_line_ = 0, baseline_ = 0, bottom_ = 0, stroke_width_ = 0, slant_ = 0;
  std::uint32_t colour_ = 0;
};

}  // namespace bifolio::vision
