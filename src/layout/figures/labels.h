// The words that belong to a figure: those on it, and the ticks, axis titles and legends around it.
#pragma once

#include "layout/figures/label_pool.h"

namespace bifolio::layout {

struct Figure {
  Box art;
  std::vector<Label*> labels;  // Each is marked as taken.

  Box bounds() const;
};

void take_inner_labels(Figure& figure, LabelPool& text);
// The rows of a legend can be as long as the lines of a paragraph, but are in smaller type.
void take_legend(Figure& figure, LabelPool& text);
void take_outer_labels(Figure& figure, const PageContent& page, LabelPool& text);

// Gives back what lies under the art, and a last row that names its parts, as in "(a) Before".
void release_caption(Figure& figure);

// Gives back all but the first `kept`.
void release_labels(Figure& figure, std::size_t kept);

}  // namespace bifolio::layout
