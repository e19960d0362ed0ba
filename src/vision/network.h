// A neural network, whichever runtime is behind it.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/ocr_options.h"

namespace bifolio::vision {

using Shape = std::vector<std::int64_t>;

struct Tensor {
  Shape shape;
  std::vector<float> values;
};

// An output that still lies in the runtime's memory.
struct TensorView {
  Shape shape;
  std::span<const float> values;
};

// A byte becomes (byte / 255 - mean) / deviation, channel by channel.
struct Normalization {
  std::array<float, 3> mean{0, 0, 0}, deviation{1, 1, 1};
};
constexpr Normalization kImageNet{{0.485F, 0.456F, 0.406F}, {0.229F, 0.224F, 0.225F}};

// [N, channels, height, width] from 8-bit pictures, in their channel order. Each lies at the top left, and
// the rest of `size` is zeros.
Tensor to_tensor(std::span<const cv::Mat> pictures, const Normalization& normalization, cv::Size size);
Tensor to_tensor(const cv::Mat& picture, const Normalization& normalization);

struct NetworkOptions {
  bool exact = false;      // Keep 32 bits throughout, as outputs that are coordinates need.
  bool has_loops = false;  // The graph holds a Loop, which takes ONNX Runtime.
  bool all_cores = false;  // One run spreads over every core. Otherwise each core takes a run of its own.
  bool logits = false;     // The caller can do without a final softmax; see `Network::gives_logits`.
};

// Inputs and outputs go by position, and integer outputs are converted. Any number of threads may share it.
class Network {
 public:
  using Visitor = std::function<void(std::span<const TensorView> outputs)>;

  virtual ~Network() = default;

  // Shows the outputs to `use` without copying them.
  virtual void visit(std::span<const Tensor> inputs, const Visitor& use) = 0;
  virtual bool gives_logits() const { return false; }

  std::vector<Tensor> run(std::span<const Tensor> inputs);
  std::vector<Tensor> run(const Tensor& input) { return run({&input, 1}); }
};

// An ONNX file, or the bytes of one that is built into the program.
using NetworkSource = std::variant<std::filesystem::path, std::span<const unsigned char>>;

// Fails with `unavailable` when the file is no network, or when the runtime or the GPU is missing.
std::unique_ptr<Network> load_network(const NetworkSource& source, const NetworkOptions& options,
                                      const OcrSettings& settings);

// Fails with `unavailable`, naming a model's file and the remedy.
[[noreturn]] void fail_as_damaged(const std::filesystem::path& file, std::string_view why);

}  // namespace bifolio::vision
