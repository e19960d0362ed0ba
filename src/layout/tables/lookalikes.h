// Things that are ruled or aligned as tables are.
#pragma once

#include "layout/tables/survey.h"

namespace bifolio::layout::tables {

// A chart's grid, or the boxes of a diagram.
bool is_drawing(const Survey& survey);
// Boxes around words within lines of text, or the part of some rows that a scan's broken rules happen to
// mark.
bool is_part_of_lines(const Survey& survey);
// Columns of prose, or prose with notes beside it.
bool is_running_text(const Survey& survey);
// Short lines in two columns of the page that happen to stand side by side.
bool is_across_gutter(const Survey& survey);
// Items beside their labels, or lines of code beside their numbers.
bool is_list(const Survey& survey);
// Titles, and page numbers that never fall.
bool is_contents(const Survey& survey);
// Aligned equations, or a matrix.
bool is_mathematics(const Survey& survey);

bool is_prose_column(const Cells& cells);

}  // namespace bifolio::layout::tables
