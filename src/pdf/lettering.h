#pragma once

#include "pdf/loaded_page.h"

namespace bifolio::pdf {

// How much of a picture looks like lines of text.
struct Lettering {
  float letters = 0;
  float share = 0;   // Of its area.
  float purity = 0;  // The share of its ink that is in them, frames and rules aside.
  int phrases = 0;
  int tabulated = 0;  // The phrases that stand both in a row and in a column of others.
};

Lettering measure_lettering(const GrayImage& image, float pixels_per_point);

}  // namespace bifolio::pdf
