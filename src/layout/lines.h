// Runs become pieces, which hold no gap wide enough to be a gutter, and pieces side by side become lines.
#pragma once

#include <vector>

#include "layout/claim.h"

namespace bifolio::layout {

struct TextLine {
  std::vector<int> runs;  // From left to right.
  Box box;
  float baseline = 0, size = 0;  // Of most of its width, so not of its scripts or its bullet.
};

// Chains runs that follow each other both in `runs` and on the page.
std::vector<TextLine> find_pieces(const PageContent& page, RunIds runs);

// Joins the pieces that share a line, however far apart. The lines come from top to bottom.
std::vector<TextLine> join_pieces(const PageContent& page, std::vector<TextLine> pieces);

// The lines of runs that lie in one column and are given in any order.
std::vector<TextLine> find_lines(const PageContent& page, RunIds runs);

bool share_a_line(const TextLine& a, const TextLine& b);

// Whether a space lies between two runs that are neighbours on a line.
bool space_between(const PageContent& page, int a, int b);

// A page may name no fonts.
inline const Font& run_font(const PageContent& page, const Run& run) {
  static const Font kPlain;
  return static_cast<std::size_t>(run.font) < page.fonts.size() ? page.fonts[run.font] : kPlain;
}

inline bool is_scanned(const Run& run) { return run.scanned_line != kNone; }

}  // namespace bifolio::layout
