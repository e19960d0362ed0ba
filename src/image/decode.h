#pragma once

#include <string_view>

#include <opencv2/core/mat.hpp>

#include "model/document.h"

namespace bifolio::image {

// The document without its pages: format, unit and page count.
Document summary(std::string_view bytes);

// One page as it is displayed: 8-bit BGR, turned as its metadata says, with nothing transparent.
cv::Mat decode(std::string_view bytes, int page);

}  // namespace bifolio::image
