#pragma once

#include <stop_token>

#include "model/page_content.h"
#include "vision/models.h"

namespace bifolio::vision {

// If any line reads like a formula, adds a run in `kSymbolFont` for each symbol that is no part of a word.
// `upright` is in the frame of the page's runs.
void add_symbols(const cv::Mat& upright, Models& models, PageContent& page, const std::stop_token& stop);

}  // namespace bifolio::vision
