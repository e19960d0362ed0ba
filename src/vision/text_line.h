#pragma once

#include <span>

#include "model/scanned_math.h"
#include "vision/ink.h"
#include "vision/oriented_rect.h"
#include "vision/recognition.h"

namespace bifolio::vision {

// No character's ink lies further from where the recogniser places it, in heights of the rectangle.
constexpr float kGlyphReach = 0.6F;

// Levels of legibility.
constexpr float kClear = 0.9F;      // Seldom more than a character is wrong.
constexpr float kReadable = 0.65F;  // Below it, most words are wrong or missing.

// A detected line, and one attempt to read it.
struct TextLine {
  OrientedRect rect;
  Ink ink;
  Recognition recognition;
  // From 0 to 1: the recogniser's confidence, times the share of the ink that its reading accounts for. A
  // recogniser is sure of itself when it passes over a script that it does not know.
  float legibility = 0;

  // Too long to be a lone character or a speck, and too high to be a dotted rule.
  bool is_phrase() const;
  // Its symbols will be read one by one, so this reading need not be good.
  bool is_formula() const { return reads_like_formula(recognition.text()); }
  bool is_illegible_phrase() const { return is_phrase() && legibility < kReadable && !is_formula(); }
  // The mean distance between glyphs, in heights of the rectangle.
  float pitch() const;
};

// `knows_greek`: the alphabet has the language's letters, and not only those that serve as symbols.
float legibility_of(const TextLine& line, bool knows_greek);

// The share of the lines' length that is in illegible phrases.
float illegible_share(std::span<const TextLine> lines);

}  // namespace bifolio::vision
