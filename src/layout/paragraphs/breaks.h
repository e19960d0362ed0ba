// Whether a paragraph ends between two lines.
#pragma once

#include "layout/paragraphs/leading.h"

namespace bifolio::layout {

struct LineBoundary {
  const TextLine& first;  // Of the paragraph so far.
  const TextLine& above;
  const TextLine& below;
  const TextLine* after = nullptr;  // The line under `below`.
  Box column;                       // Its right is the margin at which these lines wrap.
  const Leading& leading;
  float body_size = 0;
};

struct Break {
  bool splits = false;
  std::string_view rule;
};

// By space and size alone, which divide a column into groups of lines that are set alike.
Break judge_space(const LineBoundary& boundary);

// Between two lines of one such group.
Break judge_break(const LineBoundary& boundary);

}  // namespace bifolio::layout
