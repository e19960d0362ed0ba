// The text of a page as the finder of figures sees it: prose, which no figure may take, and the rest.
#pragma once

#include <ranges>
#include <span>
#include <vector>

#include "layout/lines.h"

namespace bifolio::layout {

struct Phrase {
  TextLine line;
  int words = 0;
  bool prose = false;    // A line of a paragraph or of a caption.
  bool caption = false;  // The first line of a figure's caption.
  bool claimed = false;  // By tags or a table. It counts as prose.
  bool taken = false;
};

class PageText {
 public:
  PageText(const PageContent& page, RunIds runs);

  // The phrases whose middle lies between the top and the bottom of `area`, however far to its side.
  std::span<Phrase> level_with(const Box& area);

  auto inside(const Box& area) {
    return level_with(area) | std::views::filter([area](const Phrase& p) {
             return !p.taken && area.contains(p.line.box.center());
           });
  }

  // The size of the prose, or a usual size for a page this large when it has none.
  float em() const { return em_; }
  bool has_prose() const { return has_prose_; }

 private:
  std::vector<Phrase> phrases_;  // From top to bottom.
  float em_ = 0;
  bool has_prose_ = false;
};

}  // namespace bifolio::layout
