#pragma once

#include <span>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/page_content.h"

namespace bifolio::vision {

// A picture without its ink, in BGR, with one sample for each square of `step` pixels.
struct Background {
  cv::Mat colors;
  int step = 1;
};

Background background_of(const cv::Mat& picture, float em);

// The rectangles of flat colour, other than the paper's, on which `words` stand.
std::vector<Fill> find_bands(const Background& background, std::span<const Run> words, float em);

}  // namespace bifolio::vision
