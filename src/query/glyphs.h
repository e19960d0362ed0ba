// Text as verification sees it: visible characters with their typography folded away, each knowing what came
// before it and whether a quotation may leave it out. What is struck out is not there.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "query/segment.h"
#include "render/unstyled.h"

namespace bifolio::query {

struct Glyph {
  char32_t c = 0;
  int segment = 0;
  std::uint32_t begin = 0, end = 0;
  int skip_to = 0;      // When this begins something that a quote may leave out, the glyph after it.
  bool spaced = false;  // White space, or the start of a segment, comes before it.
  bool starts_line = false, starts_passage = false;
  bool broken = false;  // A hyphen at the end of a line came before it, and was taken to break a word.
  render::Script script = render::Script::level;
  bool shouted = false;
  bool hyphen = false;  // Was a hyphen, not a dash.
  bool math = false;

  bool raised() const { return script == render::Script::raised; }
};

using Glyphs = std::vector<Glyph>;

// Of the segments [first, last).
Glyphs glyphs_of(std::span<const Segment> segments, int first, int last);

// A letter or a combining mark.
bool is_spelt(char32_t c);
bool is_bullet(char32_t c);

// What may come between two parts of a sentence that runs over a page: notes, figures and tables.
bool is_aside(const Segment& segment);

}  // namespace bifolio::query
