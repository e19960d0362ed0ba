#pragma once

#include <optional>

#include <opencv2/core/mat.hpp>

#include "model/page_content.h"
#include "vision/page_recognizer.h"

namespace bifolio::vision {

// The page's frame, its scanned lines from top to bottom, and a run for each word.
// Unless its `skew` is known, in degrees, that is taken from the lines.
PageContent compose_page(cv::Size picture, RecognizedLines recognized, std::optional<float> skew = {});

// The size of most of the text, or a usual size for a page this large when it has none.
float usual_size(const PageContent& page);

// The picture in the page's frame: turned and deskewed. The same picture when it is upright already.
cv::Mat upright(const cv::Mat& picture, const PageContent& page);

}  // namespace bifolio::vision
