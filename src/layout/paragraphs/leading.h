#pragma once

#include <span>
#include <vector>

#include "layout/lines.h"

namespace bifolio::layout {

// Ems from baseline to baseline: the most that single spacing and double spacing come to.
constexpr float kSingleSpacing = 1.65f, kDoubleSpacing = 2.9f;

// The lines of a column, from top to bottom, with nothing else between them.
struct Passage {
  std::vector<TextLine> lines;
  Box column;
};

// The distance between the baselines of wrapped lines, for each size of type on a page.
class Leading {
 public:
  explicit Leading(std::span<const Passage> passages);

  float for_size(float size) const;  // In ems; 0 where the page has no wrapped line of about that size.

  // False for a receipt or a form, where a line that reaches the margin is still a line of its own.
  bool has_prose() const { return has_prose_; }

  // Whether the lines that wrap end on the margin.
  bool is_justified() const { return justified_; }

 private:
  struct Pitch {
    float size = 0, ems = 0;
  };

  std::vector<Pitch> pitches_;  // By size.
  bool has_prose_ = false, justified_ = false;
};

}  // namespace bifolio::layout
