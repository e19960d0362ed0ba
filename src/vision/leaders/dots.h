// Rows of dots, such as lead from an entry to its page number. The recogniser loses its place among them, and
// reads the last one as a decimal point. So they are masked before it looks, and put back afterwards.
#pragma once

#include <span>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/page_content.h"

namespace bifolio::vision {

using Leader = std::vector<cv::Rect>;  // Its dots, from left to right.

// Whether a first reading shows signs of them.
bool may_have_leaders(const PageContent& page);

// `upright` is 8-bit BGR, and `em` the size of its usual type.
std::vector<Leader> find_leaders(const cv::Mat& upright, float em);

// In degrees, clockwise.
float skew_of(std::span<const Leader> leaders);

cv::Mat without_leaders(const cv::Mat& upright, std::span<const Leader> leaders);

}  // namespace bifolio::vision
