#pragma once

#include <vector>

#include "layout/line_facts.h"

namespace bifolio::layout {

// The lines of a column, from top to bottom, with nothing else between them.
struct Passage {
  std::vector<TextLine> lines;
  std::vector<LineFacts> facts;
  Box column;
};

// The distances between the baselines of wrapped lines, for each size of type on a page.
class Leading {
 public:
  explicit Leading(std::span<const Passage> passages);

  float for_size(float size) const;  // In ems; 0 where the page has no wrapped line of about that size.

  // False for a receipt or a form, where a line that reaches the margin is still a line of its own.
  bool has_prose() const { return has_prose_; }

 private:
  bool has_prose_ = false;
  std::vector<std::pair<float, float>> pitches_;  // By size.
};

// The lines [begin, end) of a passage.
struct Paragraph {
  std::size_t begin = 0, end = 0;
  bool code = false;
};

std::vector<Paragraph> find_paragraphs(const Passage& passage, const Leading& leading);

}  // namespace bifolio::layout
