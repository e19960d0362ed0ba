#pragma once

#include <vector>

#include "layout/tables/strokes.h"

namespace bifolio::layout::tables {

// Strokes that touch and divide an area into columns, or else one horizontal stroke.
struct Frame {
  Box box;
  Strokes strokes;

  bool is_grid() const { return !strokes.vertical.empty(); }
};

// From the top down. A plain box, which divides nothing, gives its top and its bottom.
std::vector<Frame> find_frames(const Strokes& strokes, float em);

}  // namespace bifolio::layout::tables
