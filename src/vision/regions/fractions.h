#pragma once

#include <opencv2/core/mat.hpp>

#include "model/page_content.h"

namespace bifolio::vision {

// Joins the runs over and under each fraction bar into one, such as "(1 + x)/2", on the line that it belongs
// to. `upright` is 8-bit BGR in the frame of the runs, and `em` is the size of the page's usual type.
void join_fractions(const cv::Mat& upright, float em, PageContent& page);

}  // namespace bifolio::vision
