#pragma once

#include <span>

#include <opencv2/core/mat.hpp>

#include "vision/recognizer.h"
#include "vision/text_line.h"

namespace bifolio::vision {

// Whether lines that run down a picture are columns of upright ideographs, and not lines on their side.
bool are_columns(std::span<const TextLine> lines, const cv::Mat& picture, const Recognizer& recognizer);

}  // namespace bifolio::vision
