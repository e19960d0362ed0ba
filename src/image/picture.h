#pragma once

#include <cstddef>
#include <span>

#include <opencv2/core/mat.hpp>

#include "model/overlay.h"

namespace bifolio::image {

// `to_pixels` maps the overlays' boxes into the picture, which grows to hold their legend if they have one.
void draw(cv::Mat& picture, std::span<const Overlay> overlays, const Transform& to_pixels);

// A PNG, or a JPEG when the PNG would pass `max_bytes`. 0 is no bound.
EncodedImage encode(const cv::Mat& picture, std::size_t max_bytes);

}  // namespace bifolio::image
