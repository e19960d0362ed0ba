#pragma once

#include <span>
#include <vector>

#include "layout/lines.h"

namespace bifolio::layout::tags {

// Divides the lines of one element where its author plainly began anew. `column` is around the widest text
// before it, and may be empty.
std::vector<std::span<const TextLine>> paragraphs_among(const PageContent& page,
                                                        std::span<const TextLine> lines, const Box& column);

}  // namespace bifolio::layout::tags
