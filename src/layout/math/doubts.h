#pragma once

#include <span>
#include <string_view>

#include "layout/math/atom.h"

namespace bifolio::layout {

// Whether the page shows more of a formula than `tex` says: strokes that no structure accounts for, such as
// a drawn bracket or the arrows of a diagram, or glyphs that found no place in their row.
bool is_doubtful(const PageContent& page, std::span<const Atoms> rows, std::string_view tex);

}  // namespace bifolio::layout
