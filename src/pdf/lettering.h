#pragma once

#include "pdf/loaded_page.h"

namespace bifolio::pdf {

// How much of a picture looks like lines of text.
struct Lettering {
  float letters = 0;
  float share = 0;  // Of its area.
};

Lettering measure_lettering(const GrayImage& image, float pixels_per_point);

}  // namespace bifolio::pdf
