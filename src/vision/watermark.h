// Large pale letters that slant across a page. They draw the detector away from the print that they cross.
#pragma once

#include <optional>

#include <opencv2/core/mat.hpp>

#include "vision/oriented_rect.h"

namespace bifolio::vision {

struct Watermark {
  OrientedRect rect;
  cv::Mat line;  // Its letters alone, straightened, in BGR.
  cv::Mat mask;  // Of that rectangle, over the whole picture at a smaller scale.
  cv::Scalar colour, paper;
};

// `picture` is 8-bit BGR.
std::optional<Watermark> find_watermark(const cv::Mat& picture);

cv::Mat without_watermark(const cv::Mat& picture, const Watermark& watermark);

}  // namespace bifolio::vision
