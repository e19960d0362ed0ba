#pragma once

#include <span>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/page_content.h"

namespace bifolio::vision {

// The rectangles of flat colour, other than the paper's, on which `words` stand in a BGR picture.
std::vector<Fill> find_bands(const cv::Mat& picture, std::span<const Box> words, float em);

}  // namespace bifolio::vision
