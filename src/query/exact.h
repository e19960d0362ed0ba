// The strict test: whether a quotation is, character for character, what some segments say.
#pragma once

#include <cstdint>
#include <span>
#include <string>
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

// A word that a line's end breaks with a hyphen. The page does not say whether the word has that hyphen.
struct BrokenWord {
  std::string head, tail;
};

struct Match {
  Occurrence place;
  std::vector<BrokenWord> guesses;  // Those whose hyphen the quote or the reading left out.
};

// The first `most` places within the segments [first, last) that say just what the quote does.
std::vector<Match> find_exact(std::span<const Segment> segments, int first, int last, std::string_view quote,
                              std::size_t most);

}  // namespace bifolio::query
