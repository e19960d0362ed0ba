// What the places of a line's letters say about its type.
#pragma once

#include <cstdint>

#include "vision/recognition.h"

namespace bifolio::vision {

// In ems, in common proportional typefaces.
float usual_width(char32_t c);

// It is unknown for short words, and for digits, which are equally wide in any face.
enum class Pitch : std::uint8_t { unknown, fixed, proportional };

struct LetterSpacing {
  float em = 0;  // If the letters have their usual widths; 0 when the words are too short to tell.
  Pitch pitch = Pitch::unknown;
};

LetterSpacing spacing_of(const Recognition& recognition);

}  // namespace bifolio::vision
