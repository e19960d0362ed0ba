#include "vision/rewrite.h"

#include <optional>

#include <openvino/op/add.hpp>
#include <openvino/op/constant.hpp>
#include <openvino/op/convolution.hpp>
#include <openvino/op/depth_to_space.hpp>
#include <openvino/op/relu.hpp>
#include <openvino/op/sigmoid.hpp>

namespace bifolio::vision {
namespace {

using ov::op::v0::Constant;
using Value = ov::Output<ov::Node>;

// A transposed convolution that makes four pixels of each, with its bias.
struct Doubling {
  Value input;
  std::size_t inputs = 0, outputs = 0;
  std::vector<float> weights, biases;  // By input, output, row and column; by output.
};

template <class Activation>
std::optional<Doubling> doubling_before(const Value& activated) {
  if (!ov::is_type<Activation>(activated.get_node())) return {};
  const ov::Node* sum = activated.get_node()->get_input_node_ptr(0);
  if (!ov::is_type<ov::op::v1::Add>(sum)) return {};
  const auto* layer = ov::as_type<ov::op::v1::ConvolutionBackpropData>(sum->get_input_node_ptr(0));
  if (layer == nullptr || layer->get_strides() != ov::Strides{2, 2}) return {};
  const auto *weights = ov::as_type<Constant>(layer->get_input_node_ptr(1)),
             *biases = ov::as_type<Constant>(sum->get_input_node_ptr(1));
  if (weights == nullptr || biases == nullptr) return {};
  const ov::Shape& shape = weights->get_shape();
  if (shape[2] != 2 || shape[3] != 2 || ov::shape_size(biases->get_shape()) != shape[1]) return {};
  return Doubling{layer->input_value(0), shape[0], shape[1], weights->cast_vector<float>(),
                  biases->cast_vector<float>()};
}

Value pointwise(const Value& input, const std::vector<float>& weights, const std::vector<float>& biases) {
  const ov::Shape shape{biases.size(), weights.size() / biases.size(), 1, 1};
  const auto layer = std::make_shared<ov::op::v1::Convolution>(
      input, Constant::create(ov::element::f32, shape, weights), ov::Strides{1, 1}, ov::CoordinateDiff{0, 0},
      ov::CoordinateDiff{0, 0}, ov::Strides{1, 1});
  return std::make_shared<ov::op::v1::Add>(
      layer, Constant::create(ov::element::f32, {1, biases.size(), 1, 1}, biases));
}

}  // namespace

bool drop_final_softmax(ov::Model& model) {
  const auto result = model.get_results().front();
  const auto last = result->get_input_node_shared_ptr(0);
  if (last->get_type_name() != std::string_view("Softmax")) return false;
  result->input(0).replace_source_output(last->input_value(0));
  return true;
}

void fold_enlargement(ov::Model& model) {
  const auto result = model.get_results().front();
  const auto second = doubling_before<ov::op::v0::Sigmoid>(result->input_value(0));
  const auto first = second ? doubling_before<ov::op::v0::Relu>(second->input) : std::nullopt;
  if (!first || second->outputs != 1) return;

  // The hidden channels are those of the first layer, for each quarter of the square in turn.
  const std::size_t hidden = 4 * first->outputs;
  std::vector<float> to_hidden(hidden * first->inputs), hidden_biases(hidden), to_pixels(16 * hidden);
  for (std::size_t unit = 0; unit < hidden; ++unit) {
    const std::size_t quarter = unit / first->outputs, channel = unit % first->outputs;
    hidden_biases[unit] = first->biases[channel];
    for (std::size_t input = 0; input < first->inputs; ++input)
      to_hidden[unit * first->inputs + input] =
          first->weights[(input * first->outputs + channel) * 4 + quarter];
    for (std::size_t corner = 0; corner < 4; ++corner) {
      const std::size_t y = quarter / 2 * 2 + corner / 2, x = quarter % 2 * 2 + corner % 2;
      to_pixels[(4 * y + x) * hidden + unit] = second->weights[4 * channel + corner];
    }
  }
  const auto activated =
      std::make_shared<ov::op::v0::Relu>(pointwise(first->input, to_hidden, hidden_biases));
  const auto pixels = std::make_shared<ov::op::v0::Sigmoid>(
      pointwise(activated, to_pixels, std::vector(16, second->biases[0])));
  result->input(0).replace_source_output(std::make_shared<ov::op::v0::DepthToSpace>(
      pixels, ov::op::v0::DepthToSpace::DepthToSpaceMode::BLOCKS_FIRST, 4));
}

}  // namespace bifolio::vision
