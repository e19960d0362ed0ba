// The strict test: whether a quotation is, character for character, what some segments say.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "query/segment.h"

namespace bifolio::query {

// The bytes [begin, end) of one segment.
struct Snippet {
  int segment = 0;
  std::uint32_t begin = 0, end = 0;

  auto operator<=>(const Snippet&) const = default;
};

// A quotation may run through several segments.
using Occurrence = std::vector<Snippet>;

// The first `most` places within the segments [first, last) that say just what the quote does.
std::vector<Occurrence> find_exact(std::span<const Segment> segments, int first, int last,
                                   std::string_view quote, std::size_t most);

}  // namespace bifolio::query
