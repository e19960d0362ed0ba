// Rewrites of a network's graph that give the same results sooner.
#pragma once

#include <openvino/core/model.hpp>

namespace bifolio::vision {

constexpr int kRewriteRevision = 1;  // Part of the key of a compiled network.

// Whether the model ended in a softmax.
bool drop_final_softmax(ov::Model& model);

// A PP-OCR detector enlarges its map fourfold with two transposed convolutions, which OpenVINO runs slowly.
// They become pointwise convolutions that give each square's 16 pixels as channels.
void fold_enlargement(ov::Model& model);

}  // namespace bifolio::vision
