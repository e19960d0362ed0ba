// Quantisation happens on the user's machine, so the models that are downloaded stay the official ones. All
// it needs is the range of each layer's input, which scripts/calibrate.py measures on text that it draws.
// OpenVINO turns a layer into integer arithmetic when it finds the input behind a FakeQuantize and the
// weights stored as bytes with a scale.
#include "vision/quantize.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <openvino/op/constant.hpp>
#include <openvino/op/convert.hpp>
#include <openvino/op/fake_quantize.hpp>
#include <openvino/op/matmul.hpp>
#include <openvino/op/multiply.hpp>

namespace bifolio::vision {
namespace {

using ov::op::v0::Constant;

struct Range {
  std::uint32_t checksum;
  std::string_view layer;
  float low, high;
};

constexpr auto kRanges = std::to_array<Range>({
#include "vision/ranges.inc"
});

void quantize_input(ov::Node& layer, const Range& range) {
  constexpr int kLevels = 256;
  // Zero has to fall on a level.
  const float step = (range.high - range.low) / (kLevels - 1);
  const float start = std::round(range.low / step) * step;
  const auto low = Constant::create(ov::element::f32, {}, {start});
  const auto high = Constant::create(ov::element::f32, {}, {start + step * (kLevels - 1)});
  layer.input(0).replace_source_output(
      std::make_shared<ov::op::v0::FakeQuantize>(layer.input_value(0), low, high, low, high, kLevels));
}

// Each output channel has a scale of its own.
void quantize_weights(ov::Node& layer, int limit) {
  const auto constant = ov::as_type_ptr<Constant>(layer.get_input_node_shared_ptr(1));
  const std::vector<float> weights = constant->cast_vector<float>();
  const ov::Shape& shape = constant->get_shape();
  const std::size_t axis = ov::is_type<ov::op::v0::MatMul>(&layer) ? 1 : 0;
  const std::size_t channels = shape[axis], stride = axis == 0 ? weights.size() / channels : 1;

  std::vector<float> scales(channels, std::numeric_limits<float>::epsilon());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    float& scale = scales[i / stride % channels];
    scale = std::max(scale, std::abs(weights[i]) / limit);
  }
  std::vector<std::int8_t> bytes(weights.size());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    bytes[i] = static_cast<std::int8_t>(std::lrint(weights[i] / scales[i / stride % channels]));
  }

  ov::Shape scale_shape(shape.size(), 1);
  scale_shape[axis] = channels;
  const auto widened = std::make_shared<ov::op::v0::Convert>(Constant::create(ov::element::i8, shape, bytes),
                                                             ov::element::f32);
  layer.input(1).replace_source_output(std::make_shared<ov::op::v1::Multiply>(
      widened, Constant::create(ov::element::f32, scale_shape, scales)));
}

}  // namespace

void quantize(ov::Model& model, std::uint32_t checksum, int weight_limit) {
  for (const auto& layer : model.get_ordered_ops()) {
    for (const Range& range : kRanges) {
      if (range.checksum != checksum || range.layer != layer->get_friendly_name()) continue;
      quantize_input(*layer, range);
      quantize_weights(*layer, weight_limit);
    }
  }
}

std::string quantization_fingerprint() {
  std::string text;
  for (const Range& range : kRanges) text += fmt::format("{} {} {} ", range.layer, range.low, range.high);
  return text;
}

}  // namespace bifolio::vision
