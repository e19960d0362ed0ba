// Finding the white channels that might divide an area into columns.
#pragma once

#include <span>
#include <vector>

#include "layout/lines.h"

namespace bifolio::layout {

// A piece of a line, or a table, figure or formula, as the search for columns sees it.
struct Item {
  int id = 0;
  Box box;                         // For text, from the baseline to the height of the capitals.
  const TextLine* line = nullptr;  // Null for what is not text.
  int sequence = kNone;            // Its place in the content stream, where that says anything about order.
  float followed_at = 0;  // Where the next piece of the stream starts, if that is further along this line.

  float size() const { return line ? line->size : 0; }
  bool is(Prose grade) const { return line && line->prose >= grade; }
};

// Its id is its index.
Item item_of(const PageContent& page, std::span<const TextLine> pieces, int index);

using Items = std::span<const Item>;

// The items [begin, end), which overlap in height. White space runs across the area above and below a band.
struct Band {
  int begin = 0, end = 0;
  float top = 0, bottom = 0;
};

// White space that passes through the bands [begin, end).
struct Gutter {
  float left = 0, right = 0;
  int begin = 0, end = 0;
};

// `items` are sorted by their tops.
std::vector<Band> find_bands(Items items);

// Those that have items on both sides, the tallest first. `em` is the size of the body text.
std::vector<Gutter> find_gutters(Items items, std::span<const Band> bands, float em);

inline bool is_left_of(const Item& item, const Gutter& gutter) { return item.box.left < gutter.left; }

// Whether the item is a line that wraps at the gutter or starts at it.
bool is_prose_at(const Item& item, const Gutter& gutter);

// The gutters of a page along which paragraphs are set.
std::vector<Box> find_column_gutters(const PageContent& page, std::span<const TextLine> lines, float em);

}  // namespace bifolio::layout
