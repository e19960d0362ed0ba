#pragma once

#include <opencv2/core/mat.hpp>

#include "model/page_content.h"

namespace bifolio::vision {

// Gives raised and lowered digits runs of their own, with their size and baseline.
// `upright` is 8-bit BGR, in the frame of the runs.
void split_scripts(const cv::Mat& upright, PageContent& page);

}  // namespace bifolio::vision
