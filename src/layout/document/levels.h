#pragma once

#include <compare>
#include <map>
#include <tuple>

#include "layout/document/body.h"

namespace bifolio::layout {

// The depth of each way of setting a heading, learned from the sample.
class Levels {
 public:
  // The headings that already have a level, from a bookmark or a tag, fix that of their style.
  // Where the document is `tagged` with headings, their levels are kept as they are.
  Levels(Pages sample, bool tagged);

  // Gives a level to the headings of the text layer that have none.
  void settle(Page& page) const;

 private:
  // What sets headings of one size and weight apart: capitals, italics, centring and colour.
  using Look = std::tuple<bool, bool, bool, std::uint32_t>;

  // The more prominent sorts first.
  struct Style {
    float smallness = 0;
    bool light = false;
    int look = 0;  // In the order of first use, since a section opens before its subsections do.

    auto operator<=>(const Style&) const = default;
  };
  struct Rank {
    Style style;
    int depth = 0;  // Of its number.

    auto operator<=>(const Rank&) const = default;
  };

  void learn_styles(std::span<const Block* const> headings);
  void learn_numbering(std::span<const Block* const> headings);
  void learn_levels(std::span<const Block* const> headings);

  int numbering_depth(std::string_view text) const;
  float size_group(float size) const;
  Look look_of(const Block& heading) const;
  Style style_of(const Block& heading) const;
  Rank rank_of(const Block& heading) const;
  int level_of(const Rank& rank) const;

  bool tagged_;
  bool roman_ = false;  // Some headings have Roman numerals.
  const Block* cover_title_ = nullptr;
  std::vector<float> sizes_;  // The least of each group of nearly equal sizes.
  std::map<std::pair<float, Look>, int> looks_;
  std::map<int, Style> numbered_styles_;         // The usual style of each depth of number.
  std::map<Style, std::pair<int, int>> depths_;  // The least and the greatest that each style is used for.
  std::map<Rank, int> levels_;
  int shift_ = 0;  // 1 where a title stands above the top bookmarks.
};

// Scanned pages are not compared with each other, so their levels come from a fixed scale of numbers and
// sizes. Where the page is the whole document, the levels that it does not use are closed up.
void settle_scanned_levels(Page& page, float body_size, bool whole_document);

}  // namespace bifolio::layout
