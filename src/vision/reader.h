#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>

#include <opencv2/core/mat.hpp>

#include "model/ocr_options.h"
#include "model/page_content.h"

namespace bifolio::vision {

// Gives the folder that holds a catalogue model's inference.onnx and inference.yml, fetching them if need
// be, or fails with `unavailable`. Any thread may call it.
using ModelLocator = std::function<std::filesystem::path(const std::string& name)>;

// Turns pixels into page content. Holds one copy of each model, loaded on first need, and spreads the work
// of all its callers over `settings.threads` cores.
class Reader {
 public:
  Reader(OcrSettings settings, ModelLocator locate);
  ~Reader();

  // `picture` is 8-bit BGR; the result is in its pixels. Several threads may call this at once.
  PageContent read(const cv::Mat& picture, const OcrOptions& options, const std::stop_token& stop = {});

 private:
  struct Pipeline;
  std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace bifolio::vision
