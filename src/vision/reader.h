#pragma once

#include <stop_token>

#include <opencv2/core/mat.hpp>

#include "model/ocr_options.h"
#include "model/page_content.h"
#include "vision/models.h"
#include "vision/regions/regions.h"

namespace bifolio::vision {

// Turns pixels into page content. Holds one copy of each model, loaded on first need, and spreads the work
// of all its callers over `settings.threads` cores.
class Reader {
 public:
  Reader(OcrSettings settings, ModelLocator locate);

  // `picture` is 8-bit BGR; the result is in its pixels. Several threads may call this at once.
  PageContent read(const cv::Mat& picture, const OcrOptions& options, const std::stop_token& stop = {});

 private:
  Models models_;
  RegionFinder regions_{models_};
};

}  // namespace bifolio::vision
