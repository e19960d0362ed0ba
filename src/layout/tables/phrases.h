// Text as table finding sees it: phrases, which are words a word space apart, on lines.
#pragma once

#include <vector>

#include "layout/claim.h"
#include "layout/tables/strokes.h"
#include "layout/tables/wording.h"

namespace bifolio::layout::tables {

constexpr float kStagger = 0.35F;  // Ems between the middles of phrases that are not on one line.

struct Phrase {
  RunIds runs;  // From left to right.
  std::string_view first_word, last_word;
  Box box;  // One em high, whatever the font says of its ascent.
  float size = 0;
  Content content = Content::words;
  bool bold = false;
  bool in_paragraph = false;  // One of several long lines set under each other.
  bool turned = false;        // Set sideways. Its box is a square at its middle.
  int first_column = 0, last_column = 0;

  float middle() const { return box.center().y; }
};

struct TextLine {
  std::vector<Phrase> phrases;  // From left to right.
  Box box;

  float middle() const { return box.center().y; }
  bool is_divided() const { return phrases.size() > 1; }
};

constexpr float kWidestRowGap = 2.4F;  // Ems: a blank line may part groups of rows.

// Whether the text of `line` covers most of the gaps in `divided`.
bool closes_gaps(const TextLine& line, const TextLine& divided);

Phrase phrase_of(const PageContent& page, RunIds runs);

// Divides the runs at wide gaps and vertical strokes. The phrases refer to `runs`, which this reorders, and
// come sorted from the top down.
std::vector<Phrase> find_phrases(const PageContent& page, std::vector<int>& runs,
                                 std::span<const Stroke> vertical);

// One phrase for each line of `runs`, which do not advance to the right.
std::vector<Phrase> turned_phrases(const PageContent& page, RunIds runs);

// `phrases` are sorted from the top down.
std::vector<TextLine> lines_of(std::span<const Phrase> phrases);

}  // namespace bifolio::layout::tables
