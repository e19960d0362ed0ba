// Repairs to the pieces of a page, before its columns are sought.
#pragma once

#include <vector>

#include "layout/lines.h"

namespace bifolio::layout {

// The size of most of the text.
float body_size(std::span<const TextLine> lines);

// Whether sizes and baselines are OCR's estimates, as they also are in the text layer that a scanner adds.
bool is_estimated(const PageContent& page, std::span<const TextLine> pieces);

// Gives the size `em` to the pieces whose estimated size is near it, or whose letters are as wide as the
// body's.
void even_out_sizes(const PageContent& page, std::span<TextLine> pieces, float em);

// Joins bullets and numbers to the text that they open, so that the tab between them is not taken for a
// gutter.
void attach_markers(const PageContent& page, std::vector<TextLine>& pieces);

// Puts each drop cap at the start of its first line, and widens the lines beside it back to the margin.
void attach_drop_caps(const PageContent& page, std::vector<TextLine>& pieces);

}  // namespace bifolio::layout
