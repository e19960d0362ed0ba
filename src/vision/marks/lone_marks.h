#pragma once

#include <opencv2/core/mat.hpp>

#include "model/page_content.h"

namespace bifolio::vision {

// Adds a run for each check box and tick, and for each sign that has a table's cell to itself.
// `upright` is 8-bit BGR, in the frame of the runs.
void add_lone_marks(const cv::Mat& upright, PageContent& page);

}  // namespace bifolio::vision
