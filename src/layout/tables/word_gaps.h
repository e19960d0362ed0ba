#pragma once

#include "layout/tables/strokes.h"

namespace bifolio::layout::tables {

// An amount and its currency sign or closing bracket. Statements made from HTML give those cells of their
// own.
bool are_inseparable(const Run& left, const Run& right);

// Whether two runs are neighbours in one cell: a word space apart, with no vertical stroke between them.
bool one_phrase(const PageContent& page, const Run& left, const Run& right, std::span<const Stroke> vertical);

}  // namespace bifolio::layout::tables
