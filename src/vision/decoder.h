#pragma once

#include <span>
#include <string>
#include <vector>

#include "vision/recognition.h"

namespace bifolio::vision {

// The glyphs in a recognition network's scores for a picture that is `width` pixels wide. The scores are
// `logits` or else probabilities.
std::vector<Glyph> decode(std::span<const float> scores, bool logits, std::span<const std::string> alphabet,
                          float width);

}  // namespace bifolio::vision
