#pragma once

namespace bifolio::layout {

// A threshold that has to be wider where sizes and positions are OCR's estimates.
struct ByOrigin {
  float exact = 0, estimated = 0;

  constexpr float operator()(bool is_estimated) const { return is_estimated ? estimated : exact; }
};

}  // namespace bifolio::layout
