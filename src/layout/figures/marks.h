// Everything on a page that is drawn and is not text, gathered into groups that may be figures.
#pragma once

#include <span>
#include <vector>

#include "layout/figures/label_pool.h"

namespace bifolio::layout {

struct Mark {
  enum class Kind : std::uint8_t { picture, drawing, fill, rule };

  Kind kind = Kind::drawing;
  Box box;
};

struct MarkGroup {
  Box box;
  Box reach;  // Another group that comes into this is part of the same figure.
  std::vector<Mark> marks;
};

// Leaves out what is only the ground that text is printed on.
std::vector<Mark> find_marks(const PageContent& page, LabelPool& text);

std::vector<MarkGroup> group_marks(std::span<const Mark> marks, float em);

}  // namespace bifolio::layout
