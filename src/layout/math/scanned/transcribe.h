#pragma once

#include <string>

#include "layout/math/scanned/symbol.h"

namespace bifolio::layout {

constexpr float kSureOfFormula = 0.9f;  // A confidence.

struct ScannedFormula {
  std::string tex;
  Box box;
  float axis = 0;
  float confidence = 1;  // That of its weakest symbol, or less if some have no place in it.
};

// Sets the symbols as a PDF would hold them, and reads that.
ScannedFormula transcribe(const Symbols& symbols);

}  // namespace bifolio::layout
