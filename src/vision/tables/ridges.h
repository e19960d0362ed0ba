#pragma once

#include <span>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/geometry.h"

namespace bifolio::vision {

// The thin dark lines that run across or down a grey picture, other than the strokes of its `words`.
// `background` is the picture without its ink, and `contrast` is in grey levels.
std::vector<Box> find_ridges(const cv::Mat& grey, const cv::Mat& background, std::span<const Box> words,
                             float em, int contrast);

}  // namespace bifolio::vision
