#pragma once

#include <cstdint>
#include <vector>

#include "pdf/scene.h"

namespace bifolio::pdf {

// One character. Its place is given in the frame of its line: x runs along `axis`, and y down from it.
struct Glyph {
  enum class Space : std::uint8_t { none, guessed, written };

  char32_t code = 0;
  char32_t reported = 0;  // By PDFium, before it was resolved.
  char32_t likeness = 0;  // For a glyph that its font does not name: the punctuation that it is shaped like.
  int object = 0;         // Into `Scene::texts`.
  int link = kNone;
  Point axis;
  Box box;  // From its origin to its advance or the end of its ink, and as high as its font claims to be.
  float baseline = 0;
  Space space_before = Space::none;  // `guessed` is PDFium's reading of a gap.
  bool continues = false;            // It is a later character of the same glyph, as in a ligature.
  bool opens_cluster = false;        // It is the leftmost of a right-to-left letter and its marks.
  bool mapped = true;                // The font says which character it is.
  bool stretchy = false;             // A big operator or bracket, whose box is as high as its ink.
  bool spaced = false;               // A space shows before it.
  bool starts_run = false;           // Even without a space.
  bool struck = false;
};

// From the frame of a line with this axis to the displayed page.
inline Transform line_to_page(Point axis) { return {axis.x, axis.y, -axis.y, axis.x, 0, 0}; }
inline Transform page_to_line(Point axis) { return line_to_page({axis.x, -axis.y}); }

// The middle of a small letter in this glyph's place, in the displayed page.
inline Point middle_of(const Glyph& glyph, const Scene& scene) {
  constexpr float kLetterMiddle = 0.3F;  // Ems above the baseline.
  const float y = glyph.baseline - kLetterMiddle * scene.texts[glyph.object].size;
  return line_to_page(glyph.axis)(Point{glyph.box.center().x, y});
}

// How a font draws the Latin letters on this page: the first of each, in ems from its origin.
struct Alphabet {
  struct Letter {
    char letter = 0;
    float rise = 0, drop = 0, advance = 0;
  };

  std::vector<Letter> letters;
  std::uint64_t seen = 0;
};

struct PageGlyphs {
  // In the order of the content stream. Spaces are left out, except where right-to-left text has been met,
  // which has yet to be sorted.
  std::vector<Glyph> glyphs;
  std::vector<Alphabet> alphabets;  // One for each of `Scene::typefaces`.
};

PageGlyphs read_glyphs(const LoadedPage& page, const Scene& scene);

}  // namespace bifolio::pdf
