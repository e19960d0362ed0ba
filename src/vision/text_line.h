#pragma once

#include <opencv2/core/mat.hpp>

#include "vision/ink.h"
#include "vision/reading.h"
#include "vision/strip.h"

namespace bifolio::vision {

// No character's ink lies further from where the recogniser places it, in heights of the strip.
constexpr float kGlyphReach = 0.6F;

// A detected line, and one attempt to read it.
struct TextLine {
  Strip strip;
  Ink ink;
  Reading reading;
  // From 0 to 1: the recogniser's confidence, times the share of the ink that its reading accounts for. A
  // recogniser is sure of itself when it passes over a script that it does not know.
  float legibility = 0;
};

}  // namespace bifolio::vision
