#pragma once

#include <compare>
#include <map>

#include "layout/document/body.h"

namespace bifolio::layout {

// The depth of each way of setting a heading, learned from the sample.
class Levels {
 public:
  // The headings that already have a level, from a bookmark or a tag, fix that of their style.
  Levels(Pages sample, bool scanned);

  // Gives a level to the headings that have none.
  void settle(Page& page) const;

 private:
  // The more prominent sorts first.
  struct Style {
    float smallness = 0;
    bool light = false, small_letters = false, italic = false;

    auto operator<=>(const Style&) const = default;
  };
  struct Rank {
    Style style;
    int depth = 0;  // Of its number.

    auto operator<=>(const Rank&) const = default;
  };

  Style style_of(const Block& heading) const;
  Rank rank_of(const Block& heading) const;

  bool scanned_;
  std::vector<float> sizes_;  // One for each group of nearly equal sizes.
  std::map<Style, int>
      least_depth_;  // Unnumbered headings stand with the highest numbered ones of their style.
  std::map<Rank, int> levels_;
  int shift_ = 0;  // 1 where a title stands above the top bookmarks.
};

}  // namespace bifolio::layout
