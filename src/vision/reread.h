#pragma once

#include <span>
#include <stop_token>

#include <opencv2/core/mat.hpp>

#include "vision/recognizer.h"
#include "vision/text_line.h"

namespace bifolio::vision {

// Reads the words that are in doubt again, wider, and keeps the better reading of each.
void reread_wider(std::span<TextLine> lines, const cv::Mat& picture, const Recognizer& recognizer,
                  const std::stop_token& stop);

}  // namespace bifolio::vision
