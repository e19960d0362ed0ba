// What the rules for paragraphs know about each line of a column.
#pragma once

#include <string>
#include <vector>

#include "layout/by_origin.h"
#include "layout/lines.h"

namespace bifolio::layout {

struct LineFacts {
  std::string text;
  Box box;
  float baseline = 0, size = 0;
  float text_left = 0;   // Where the words start, after any marker or section number.
  float first_word = 0;  // The width that it would have needed on the line above.

  int region = kNone;
  std::size_t marker = 0;  // The bytes of its list marker.
  bool bullet = false;     // The marker is a sign that is never anything else, in type or drawn.
  bool note_mark = false;  // It opens with a raised mark.
  bool bold = false, monospace = false;
  bool opens_bold = false;
  bool large = false;      // Against the body of the page.
  bool tabbed = false;     // It holds a tab or a row of dots, as an entry of a contents list or a form does.
  bool estimated = false;  // Its size and baseline are OCR's.
};

// The lines of a column, from top to bottom, with nothing else between them.
struct Passage {
  std::vector<TextLine> lines;
  Box column;
  std::vector<LineFacts> facts;
};

// Small shapes that may be bullets, since browsers draw those instead of typing them. From top to bottom.
std::vector<Box> find_dots(const PageContent& page, float em);

// Where the page reads from right to left, `line.box` is mirrored and so are the facts.
LineFacts facts_of(const PageContent& page, const TextLine& line, std::span<const Box> dots, bool mirrored);

}  // namespace bifolio::layout
