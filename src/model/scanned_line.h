#pragma once

#include <string>
#include <vector>

#include "model/geometry.h"

namespace bifolio {

struct ScannedWord {
  std::string text;
  Box box;
  float confidence = 0;

  bool operator==(const ScannedWord&) const = default;
};

// A line as OCR detected and read it, before layout joins or splits it.
struct ScannedLine {
  std::string text;
  Quad quad;
  float confidence = 0;
  std::vector<ScannedWord> words;

  bool operator==(const ScannedLine&) const = default;
};

}  // namespace bifolio
