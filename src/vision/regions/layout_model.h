// The adapter for PP-DocLayoutV3.
#pragma once

#include <vector>

#include "model/page_content.h"
#include "vision/network.h"

namespace bifolio::vision {

// The typed regions of a BGR picture, in reading order.
std::vector<Region> detect_layout(const cv::Mat& picture, Network& network);

}  // namespace bifolio::vision
