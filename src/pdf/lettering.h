#pragma once

#include "pdf/loaded_page.h"

namespace bifolio::pdf {

// Whether the picture is there for its words, as a pasted table or a scan is, and a photograph, a logo or a
// chart with a few labels is not.
bool is_mostly_lettering(const GrayImage& image, float pixels_per_point);

}  // namespace bifolio::pdf
