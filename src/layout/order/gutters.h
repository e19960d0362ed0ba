// Finding the white channels that might divide an area into columns.
#pragma once

#include <span>
#include <vector>

#include "model/geometry.h"
#include "model/page_content.h"

namespace bifolio::layout {

// A piece of a line, or a table, figure or formula, as the search for columns sees it.
struct Item {
  int id = 0;
  Box box;                // For text, from the baseline to the height of the capitals.
  float size = 0;         // Of its type; 0 for what is not text.
  int sequence = kNone;   // Its place in the content stream, where that says anything about order.
  float followed_at = 0;  // Where the next piece of the stream starts, if that is further along this line.
  bool bold = false, code = false;
  bool opens_small = false;  // With a small letter, so in mid-sentence.
  bool label = false;        // It ends in a colon.
  bool numeric = false;      // It has no letters.
};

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

// Those that have items on both sides and are at least `width` wide, the tallest first.
std::vector<Gutter> find_gutters(Items items, std::span<const Band> bands, float width);

}  // namespace bifolio::layout
