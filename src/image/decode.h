#pragma once

#include <span>
#include <string_view>

#include <opencv2/core/mat.hpp>

#include "model/document.h"

namespace bifolio::image {

// The document without its pages: format, unit and page count.
Document summary(std::string_view bytes);

// One page as it is displayed: 8-bit BGR, turned as its metadata says, with nothing transparent.
// It may alter the bytes, so they serve only once.
cv::Mat decode(std::span<char> bytes, int page);

}  // namespace bifolio::image
