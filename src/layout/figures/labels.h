// The words that belong to a figure: those on it, and the ticks, axis titles and legends around it.
#pragma once

#include "layout/figures/page_text.h"

namespace bifolio::layout {

struct Figure {
  Box box;
  std::vector<const Phrase*> labels;
};

// These mark what they take, and widen the figure to hold it.
void take_inner_labels(Figure& figure, PageText& text);
void take_outer_labels(Figure& figure, const PageContent& page, PageText& text);

// Whether the labels hold a scale of numbers or a set of percentages.
bool has_scale(const Figure& figure, const PageContent& page);

}  // namespace bifolio::layout
