// A document in the shapes of the PaddleOCR server. Boxes are in an image's own pixels, or at 144 dpi for a
// page, and pages count from 0.
#pragma once

#include <cmath>

#include "model/document.h"
#include "tools/json.h"

namespace bifolio::tools::ocr {

// Each adds its keys to `result`.
void add_lines(Json& result, const Document& document, const Json& arguments);
void add_regions(Json& result, const Document& document, const Json& arguments);

inline float pixels_per_unit(const Document& document) { return document.unit == Unit::point ? 2 : 1; }

// A page's side, rounded up as a renderer does.
inline long size_in_pixels(const Document& document, float length) {
  return std::lround(std::ceil(length * pixels_per_unit(document)));
}

}  // namespace bifolio::tools::ocr
