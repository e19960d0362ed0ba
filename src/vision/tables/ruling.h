#pragma once

#include <opencv2/core/mat.hpp>

#include "model/page_content.h"

namespace bifolio::vision {

// Adds the picture's rules and shaded bands to `content`, which holds the runs read in it, and splits the
// runs that cross a vertical rule. `upright` is 8-bit BGR, in the frame of the runs.
void add_ruling(const cv::Mat& upright, PageContent& content);

}  // namespace bifolio::vision
