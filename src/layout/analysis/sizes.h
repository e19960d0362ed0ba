// The size of a page's body text, and what to make of sizes that were measured rather than stated.
#pragma once

#include <span>

#include "layout/lines.h"

namespace bifolio::layout {

// The size of most of the running text, or of most of the text where none runs. `tagged` counts as running.
float body_size(const PageContent& page, std::span<const TextLine> lines, std::span<const Claim> tagged);

// Whether the sizes waver from line to line, as they do in the text layer that a scanner adds.
bool sizes_waver(std::span<const TextLine> lines);

// Gives the size `em` to the lines whose estimated size is near it, or whose letters are as wide as the
// body's.
void even_out_sizes(const PageContent& page, std::span<TextLine> lines, float em);

}  // namespace bifolio::layout
