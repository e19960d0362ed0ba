// What tells a chart from other figures.
#pragma once

#include "layout/figures/labels.h"
#include "layout/figures/marks.h"

namespace bifolio::layout {

// Whether the labels hold the ticks of an axis: evenly spaced numbers that grow evenly, upward or to the
// right.
bool has_axis(const Figure& figure, const PageContent& page);

// Whether the labels hold several percentages, as those of a pie do.
bool has_shares(const Figure& figure, const PageContent& page);

// Whether the marks hold equally thick rectangles that stand on one base and differ in length.
bool has_bars(const MarkGroup& group, LabelPool& text);

}  // namespace bifolio::layout
