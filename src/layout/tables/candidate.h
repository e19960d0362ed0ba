// A table while it is being worked out.
#pragma once

#include <algorithm>
#include <vector>

#include "layout/tables/table_page.h"

namespace bifolio::layout::tables {

// What parts two rows or two columns.
struct Border {
  float at = 0;
  std::vector<Stroke> strokes;  // None where only white space does.

  bool is_ruled() const { return !strokes.empty(); }
  // The share of a stretch along which it is drawn.
  float share_drawn(float from, float to) const;
  bool is_drawn_at(float along) const {
    return std::ranges::any_of(strokes, [&](const Stroke& s) { return s.from <= along && along <= s.to; });
  }
};

// The space between borders `i` and `i + 1`, and what its own text fills of it.
struct Column {
  float left = 0, right = 0;

  float width() const { return right - left; }
  float center() const { return (left + right) / 2; }
};

struct CandidateCell {
  int first_row = 0, last_row = 0, first_column = 0, last_column = 0;
  std::vector<Phrase> phrases;  // From the top down.

  Box text_box() const {
    Box box;
    for (const Phrase& phrase : phrases) box = unite(box, phrase.box);
    return box;
  }
  std::string_view first_word() const { return phrases.front().first_word; }
  bool is_number() const { return phrases.front().content == Content::number; }
};

struct Row {
  Border above;
  std::span<const TableLine> lines;
};

struct TableCandidate {
  Area area;
  const Tolerances& tolerances;
  float em = 0;
  float scanned_space = 0;  // Ems between the words of a phrase that OCR read.
  std::vector<TableLine> lines;
  std::vector<Border> column_borders;  // With the two sides.
  std::vector<Column> columns;
  std::vector<Row> rows;
  int heading_rows = 0;  // Rows of one line each, whose cells join downward. They may turn out to be data.
  std::vector<CandidateCell> cells;  // Those with text, by row and then column.
};

void sort_cells(TableCandidate& candidate);

// Has text in the first column.
inline bool is_labelled(const TableLine& line) { return line.phrases.front().first_column == 0; }
// Its values count up by one, as the headings of numbered columns do.
bool numbers_columns(const TableLine& line);

// Has a label and a number. Years and the numbers of columns are more often headings.
bool holds_data(const TableLine& line);

// Has several numbers with decimals, as an item of a receipt has under its name. Headings seldom do.
bool holds_prices(const TableLine& line);

// The strokes between `low` and `high` as borders; the two lines of a double rule make one.
std::vector<Border> ruled_borders(std::span<const Stroke> strokes, float low, float high, float em);

}  // namespace bifolio::layout::tables
