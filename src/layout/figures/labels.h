// The words that belong to a figure: those on it, and the ticks, axis titles and legends around it.
#pragma once

#include "layout/figures/page_text.h"

namespace bifolio::layout {

struct Figure {
  Box art;
  std::vector<Phrase*> labels;  // Each is marked as taken.

  Box bounds() const;
};

void take_inner_labels(Figure& figure, PageText& text);
// The rows of a legend can be as long as the lines of a paragraph, but are in smaller type.
void take_legend(Figure& figure, PageText& text);
void take_outer_labels(Figure& figure, const PageContent& page, PageText& text);

// Gives back all but the first `kept`.
void release_labels(Figure& figure, std::size_t kept);

}  // namespace bifolio::layout
