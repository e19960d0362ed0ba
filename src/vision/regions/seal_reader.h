#pragma once

#include <string>

#include "vision/models.h"
#include "vision/regions/seal_finder.h"

namespace bifolio::vision {

struct SealText {
  std::string text;      // A line for each arc and each straight line, the largest first.
  float confidence = 0;  // Of the worst line.
};

SealText read_seal(const cv::Mat& picture, const Seal& seal, Network& detector, const Recognizer& recognizer);

}  // namespace bifolio::vision
