// Runs become pieces, which hold no gap wide enough to be a gutter, and pieces side by side become lines.
#pragma once

#include <vector>

#include "layout/analysis/tolerances.h"
#include "layout/claim.h"
#include "layout/markers.h"
#include "layout/numerals.h"

namespace bifolio::layout {

// No column of running text is narrower, in ems. Labels and amounts are.
constexpr float kNarrowestColumn = 9;

constexpr float kScriptSize = 0.88f;  // Of the line's size; scripts are set at 0.6 to 0.8.

// How much a line is like running text. Each grade includes those before it.
enum class Prose : std::uint8_t {
  none,
  wide,       // Words, as wide as the narrowest column.
  sentence,   // It wraps, or is longer than any label. No figure takes it.
  paragraph,  // One of a stack of long, even lines. Only a ruled table takes it.
};

struct TextLine {
  std::vector<int> runs;  // From left to right.
  Box box;
  float baseline = 0, size = 0;  // Of most of its width, so not of its scripts or its bullet.

  // Its features, which `PageAnalysis::describe` sets.
  std::string text;  // Empty until then, and again once pieces are joined.
  const Tolerances* tolerances = &kExact;
  Prose prose = Prose::none;
  Content content = Content::words;
  Caption caption = Caption::none;
  bool fixed_pitch = false;
  bool code = false;  // In a fixed pitch, on a page that is not all typewritten.
  bool math = false;
  bool bold = false, opens_bold = false;
  bool tabbed = false;     // It holds a tab or a leader, as an entry of a contents list or a form does.
  bool bullet = false;     // Its marker is a sign that is never anything else, in type or drawn.
  bool note_mark = false;  // It opens with a raised mark.
  int marker = 0;          // The bytes of its list marker.
  int words = 0;
  int region = kNone;
  float text_indent = 0;  // To its words, past any marker or section number.
  float first_word = 0;   // The width that it would have needed on the line above.

  float middle() const { return box.center().y; }
  float text_left() const { return box.left + text_indent; }
};

inline bool is_wide(const Box& box, float size) { return box.width() >= kNarrowestColumn * size; }

// Chains runs that follow each other both in `runs` and on the page.
std::vector<TextLine> find_pieces(const PageContent& page, RunIds runs);

// Joins the pieces that share a line, however far apart. The lines come from top to bottom.
std::vector<TextLine> join_pieces(const PageContent& page, std::vector<TextLine> pieces);

// The lines of runs that lie in one column and are given in any order.
std::vector<TextLine> find_lines(const PageContent& page, RunIds runs);

bool share_a_line(const TextLine& a, const TextLine& b);

// Whether a space lies between two runs that are neighbours on a line.
bool space_between(const PageContent& page, int a, int b);

// The width of the first word of runs that are in reading order.
float first_word_width(const PageContent& page, RunIds runs);

// A page may name no fonts.
inline const Font& run_font(const PageContent& page, const Run& run) {
  static const Font kPlain;
  return static_cast<std::size_t>(run.font) < page.fonts.size() ? page.fonts[run.font] : kPlain;
}

inline bool is_scanned(const Run& run) { return run.scanned_line != kNone; }

}  // namespace bifolio::layout
