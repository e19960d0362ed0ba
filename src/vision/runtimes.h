// The two implementations of `load_network`.
#pragma once

#include "vision/network.h"

namespace bifolio::vision {

std::unique_ptr<Network> load_on_openvino(const NetworkSource& source, const NetworkOptions& options,
                                          const OcrSettings& settings);
std::unique_ptr<Network> load_on_onnxruntime(const NetworkSource& source, const NetworkOptions& options,
                                             const OcrSettings& settings);

}  // namespace bifolio::vision
