#pragma once

#include <cstdint>
#include <string>

#include <openvino/core/model.hpp>

namespace bifolio::vision {

// Makes the wide layers of a network run in eight bits, if ranges.inc knows its file by the sum of its bytes.
// Weights take the values from -`weight_limit` to `weight_limit`.
void quantize(ov::Model& model, std::uint32_t checksum, int weight_limit);

// Changes whenever `quantize` would give another network.
std::string quantization_fingerprint();

}  // namespace bifolio::vision
