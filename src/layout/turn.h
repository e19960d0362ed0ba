// Turned and vertical text is laid out by turning the page until it reads to the right. The columns of
// vertical Japanese, which go from right to left, then lie from top to bottom like any other lines.
#pragma once

#include "layout/claim.h"

namespace bifolio::layout {

// The direction of most of the text.
Direction main_direction(const PageContent& page, RunIds runs);

// The page with `direction` pointing right and every run under its old index. `to_page` leads back.
PageContent turned(const PageContent& page, Direction direction);

void move_boxes(Block& block, const Transform& transform);

}  // namespace bifolio::layout
