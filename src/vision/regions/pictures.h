#pragma once

#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/page_content.h"

namespace bifolio::vision {

// The photographs, drawings and bars of a page whose runs are known. All are figures
// here: `layout` tells a chart by its labels.
std::vector<Region> find_pictures(const cv::Mat& upright, const PageContent& page, float em);

}  // namespace bifolio::vision
