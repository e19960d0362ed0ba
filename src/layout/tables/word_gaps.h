#pragma once

#include "layout/tables/strokes.h"

namespace bifolio::layout::tables {

// Whether two runs are neighbours in one cell: a word space apart, with no vertical stroke between them.
bool one_phrase(const PageContent& page, const Run& left, const Run& right, std::span<const Stroke> vertical);

}  // namespace bifolio::layout::tables
