#pragma once

#include <opencv2/core/mat.hpp>

#include "model/page_content.h"

namespace bifolio::vision {

// OCR passes over most bullets. This adds a run for each solid dot or square that stands before a line.
// `upright` is 8-bit BGR, in the frame of the runs.
void add_bullets(const cv::Mat& upright, PageContent& page);

}  // namespace bifolio::vision
