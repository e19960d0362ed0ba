// What changed between two documents of any formats. Reflow, hyphenation, typography and page numbers are no
// changes.
#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "query/edits.h"

namespace bifolio::query {

// A passage, a table's row, or the few of them that one passage became. Empty where there is nothing.
struct Side {
  std::vector<render::Part> parts;
  int row = Segment::kNone;  // In the table of the first part.
  int order = 0;             // Rises by one from each passage or row of the document to the next.
  std::string anchor;
  Text text;
};

struct Change {
  // `unknown` has one side, and its place in the other document is on a page that could not be read.
  enum class Kind : std::uint8_t { added, removed, changed, moved, unknown };

  Kind kind = Kind::changed;
  Side before, after;
  Text section;
  std::vector<Edit> edits;  // Of what changed, and of what moved if it also changed.
};

std::string_view name_of(Change::Kind kind);

struct Comparison {
  std::vector<Change> changes;  // In the order of the modified document. They point into both.
  std::vector<int> unread_before, unread_after;  // Pages that were not read in full.
  std::vector<std::string_view> left_out;  // What these two have and was not compared, in a reader's words.
};

// Fails with `cancelled` on a stop.
Comparison compare(const Document& original, const Document& modified, const std::stop_token& stop = {});

}  // namespace bifolio::query
