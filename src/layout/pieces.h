// Repairs to the pieces of a page, before its columns are sought.
#pragma once

#include <vector>

#include "layout/lines.h"

namespace bifolio::layout {

// The size of most of the text.
float body_size(std::span<const TextLine> lines);

// Joins bullets and numbers to the text that they open, so that the tab between them is not taken for a
// gutter.
void attach_markers(const PageContent& page, std::vector<TextLine>& pieces);

// Puts each drop cap at the start of its first line, and widens the lines beside it back to the margin.
void attach_drop_caps(const PageContent& page, std::vector<TextLine>& pieces);

}  // namespace bifolio::layout
