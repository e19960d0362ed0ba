// HEIC and AVIF share one container, which may hold several pictures.
#pragma once

#include <string_view>

#include <opencv2/core/mat.hpp>

namespace bifolio::image {

int heif_page_count(std::string_view bytes);

// BGR or BGRA, turned and cropped as the container says.
cv::Mat decode_heif(std::string_view bytes, int page);

}  // namespace bifolio::image
