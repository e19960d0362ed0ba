// A table's cells may stand closer than the pieces of a line do, or have only a stroke between them. So the
// lines of the page are refined into phrases, which are words a word space apart.
#pragma once

#include <vector>

#include "layout/claim.h"
#include "layout/lines.h"
#include "layout/tables/strokes.h"

namespace bifolio::layout::tables {

constexpr float kStagger = 0.35F;  // Ems between the middles of phrases that are not on one line.

struct Phrase {
  RunIds runs;                     // From left to right.
  const TextLine* line = nullptr;  // That it begins in; null if it is turned.
  std::string_view first_word, last_word;
  Box box;  // One em high, whatever the font says of its ascent.
  float size = 0;
  Content content = Content::words;
  Caption caption = Caption::none;
  bool bold = false;
  bool in_paragraph = false;  // One of several long lines set under each other.
  bool turned = false;        // Set sideways. Its box is a square at its middle.
  int first_column = 0, last_column = 0;

  float middle() const { return box.center().y; }
};

struct TableLine {
  std::vector<Phrase> phrases;  // From left to right.
  Box box;

  float middle() const { return box.center().y; }
  bool is_divided() const { return phrases.size() > 1; }
};

// Wide enough to hold a line of prose, with some room to spare: the longest labels are nearly as wide.
inline bool is_long(const Phrase& phrase) {
  constexpr float kSpare = 1.28F;
  return is_wide(phrase.box, kSpare * phrase.size);
}

// It leads to a table, as "The following notes are listed:" does.
inline bool is_lead_in(const TableLine& line) {
  return !line.is_divided() && is_long(line.phrases.front()) && line.phrases.front().last_word.ends_with(':');
}

// As a standard error or an interval is, under the number that it qualifies.
inline bool is_bracketed_number(const Phrase& phrase) {
  return phrase.content == Content::number &&
         (phrase.first_word.starts_with('(') || phrase.first_word.starts_with('['));
}

constexpr float kWidestRowGap = 2.4F;  // Ems: a blank line may part groups of rows.

// Whether the text of `line` covers most of the gaps in `divided`.
bool closes_gaps(const TableLine& line, const TableLine& divided);

Phrase phrase_of(const PageContent& page, RunIds runs, const TextLine* line);

// Divides the runs at wide gaps and vertical strokes. They come line by line, and `line_of` has the line of
// each. The phrases refer to `runs`, which this reorders, and come sorted from the top down.
std::vector<Phrase> find_phrases(const PageContent& page, std::vector<int>& runs,
                                 std::span<const TextLine* const> line_of, std::span<const Stroke> vertical);

// One phrase for each line of `runs`, which do not advance to the right.
std::vector<Phrase> turned_phrases(const PageContent& page, RunIds runs);

// `phrases` are sorted from the top down.
std::vector<TableLine> lines_of(std::span<const Phrase> phrases);

}  // namespace bifolio::layout::tables
