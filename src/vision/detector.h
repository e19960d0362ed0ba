#pragma once

#include <stop_token>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "vision/network.h"
#include "vision/text_map.h"
#include "vision/thread_pool.h"

namespace bifolio::vision {

// The lines of text that a PP-OCR detection network finds in a BGR picture. Each is taken to run rightward,
// or downward when it is tall. Unless `max_side` is 0, the network sees the picture no larger than that.
std::vector<FoundLine> detect_lines(const cv::Mat& picture, Network& network, ThreadPool& pool, int max_side,
                                    const std::stop_token& stop);

}  // namespace bifolio::vision
