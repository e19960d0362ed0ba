// The figure over a caption, on a scan.
#pragma once

#include <optional>

#include "layout/figures/marks.h"

namespace bifolio::layout {

// A scan shows only some of a drawing's strokes, and those in pieces. But a caption says that there is a
// figure, and the prose around it says how far that can reach.
std::optional<Box> art_over_caption(const TextLine& caption, std::span<const Mark> marks,
                                    const PageAnalysis& analysis, LabelPool& text);

}  // namespace bifolio::layout
