#include "vision/network.h"

#include <opencv2/core.hpp>

#include "model/error.h"
#include "vision/runtimes.h"

namespace bifolio::vision {

Tensor to_tensor(std::span<const cv::Mat> pictures, const Normalization& normalization, cv::Size size) {
  const int channels = pictures.front().channels();
  Tensor tensor{{std::ssize(pictures), channels, size.height, size.width}};
  tensor.values.resize(pictures.size() * channels * size.area());
  float* next = tensor.values.data();
  std::vector<cv::Mat> planes;
  for (const cv::Mat& picture : pictures) {
    cv::split(picture, planes);
    for (int channel = 0; channel < channels; ++channel, next += size.area()) {
      const double mean = normalization.mean[channel], deviation = normalization.deviation[channel];
      const cv::Mat target = cv::Mat(size, CV_32F, next)({{}, picture.size()});
      planes[channel].convertTo(target, CV_32F, 1 / (255 * deviation), -mean / deviation);
    }
  }
  return tensor;
}

Tensor to_tensor(const cv::Mat& picture, const Normalization& normalization) {
  return to_tensor({&picture, 1}, normalization, picture.size());
}

std::vector<Tensor> Network::run(std::span<const Tensor> inputs) {
  std::vector<Tensor> copies;
  visit(inputs, [&](std::span<const TensorView> outputs) {
    for (const auto& [shape, values] : outputs) copies.push_back({shape, {values.begin(), values.end()}});
  });
  return copies;
}

std::unique_ptr<Network> load_network(const NetworkSource& source, const NetworkOptions& options,
                                      const OcrSettings& settings) {
  const bool on_onnxruntime = settings.runtime == Runtime::onnxruntime || settings.gpu || options.has_loops;
  return (on_onnxruntime ? load_on_onnxruntime : load_on_openvino)(source, options, settings);
}

void fail_as_damaged(const std::filesystem::path& file, std::string_view why) {
  fail(ErrorCode::unavailable,
       "The model file {} is damaged: {}. Replace it, or run `bifolio models pull {}`.", file.string(), why,
       file.parent_path().filename().string());
}

}  // namespace bifolio::vision
