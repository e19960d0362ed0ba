// Things that are ruled or aligned as tables are.
#pragma once

#include "layout/tables/features.h"

namespace bifolio::layout::tables {

// The ticks and labels of a chart that is proposed for the same place.
bool is_chart(const TableFeatures& table);
// Curves or pictures cover much of it.
bool is_drawing(const TableFeatures& table);
// Pixels do not show which lines are curves or arrows. What is left to go by is a figure's caption on a
// sparse grid that has no headings.
bool is_scanned_diagram(const TableFeatures& table);
bool is_code(const TableFeatures& table);
// Boxes around words within lines of text, or the part of some rows that a scan's broken rules happen to
// mark.
bool is_part_of_lines(const TableFeatures& table);
// Columns of prose, or prose with notes beside it.
bool is_running_text(const TableFeatures& table);
// Sentences in narrow columns, or so loosely set that their lines fall apart.
bool is_broken_prose(const TableFeatures& table);
// Lines of text whose word spaces happen to stand under each other.
bool is_parted_at_spaces(const TableFeatures& table);
// The columns of an index: entries, each with its page numbers after a comma.
bool is_index(const TableFeatures& table);
// Short lines in two columns of the page that happen to stand side by side.
bool is_across_gutter(const TableFeatures& table);
// Items beside their labels, or lines of code beside their numbers.
bool is_list(const TableFeatures& table);
// Titles, and page numbers that never fall.
bool is_contents(const TableFeatures& table);
// Aligned equations, or a matrix.
bool is_formula(const TableFeatures& table);

bool is_prose_column(const Cells& cells);

}  // namespace bifolio::layout::tables
