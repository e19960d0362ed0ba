// What search, verify and compare all work on: the document as a list of texts, each of which knows where
// every one of its bytes was printed.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "render/passage.h"

namespace bifolio::query {

// A printed line, or a whole block whose lines are not known. It runs to where the next begins.
struct Stretch {
  std::uint32_t begin = 0;
  render::Part part;
  const Line* line = nullptr;
};

// A passage, or one row of a table.
struct Segment {
  static constexpr char kCellBreak = '\t';
  static constexpr int kNone = -1;

  BlockKind kind = BlockKind::paragraph;
  Text text;  // The marker, a space and the text; or the cells with kCellBreak between them.
  std::uint32_t marker_size = 0;
  std::vector<Stretch> stretches;  // Never empty.
  int section = kNone;             // The segment of the heading above it.

  int row = kNone;  // In the table of its block.
  std::span<const Cell> cells;
  int first_row = kNone;  // The segment that begins the table.
  bool header = false;

  bool is_row() const { return row != kNone; }
  int page() const { return stretches.front().part.page->number; }
  const Stretch& stretch_at(std::size_t offset) const;
  const Cell* cell_at(std::size_t offset) const;  // Null outside tables.
};

// In reading order. Headers and footers come last, and those that recur come once. A block's description is
// not among the document's words; if asked for, it follows its block.
std::vector<Segment> segments_of(const Document& document, bool with_descriptions = false);

// The anchor of the bytes [begin, end): "p3.2", "p3.9-p4.1", or "Sheet1!A7:G7" for a row of a sheet.
std::string anchor_of(const Segment& segment, std::size_t begin = 0, std::size_t end = std::string::npos);

// The text flattened, with " | " between cells.
Text shown(const Segment& segment, std::size_t begin = 0, std::size_t end = std::string::npos);

// The innermost headings above a segment, such as "5. Rules > 5.2. State".
Text section_of(std::span<const Segment> segments, const Segment& segment);

// What the header says above a column of a row's table.
Text column_title(std::span<const Segment> segments, const Segment& row, int column);

}  // namespace bifolio::query
