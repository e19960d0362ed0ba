// Whether a document says what it is quoted as saying.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "query/exact.h"

namespace bifolio::query {

// The letters and digits of all segments, folded and run together: a quotation's likely places are found in
// it at the speed of a substring search. A segment comes again at the end without what is struck or raised in
// it, which a quotation may leave out.
struct Skeleton {
  explicit Skeleton(std::span<const Segment> segments);

  std::string letters;
  std::vector<std::size_t> starts;  // Of each segment's letters.
  std::vector<int> owners;          // The segment that each start is of.
};

struct Difference {
  Text quoted, written;  // Either may be empty.
  Text after;            // The word before it.
};

struct Finding {
  static constexpr std::size_t kMostPlaces = 20;

  std::vector<Match> exact;  // Those that rest on no guess come first. None has a struck word.
  // Without an exact one: the nearest passage, if any has at least half of the quote's words.
  Occurrence nearest;
  std::vector<Difference> differences;
};

// The quote may be in quotation marks, or copied from Bifolio's Markdown with its syntax.
Finding find_quote(std::span<const Segment> segments, const Skeleton& skeleton, std::string_view quote);

// The share of an occurrence that lies in one block.
struct Citation {
  render::Part part;
  std::string anchor;
  Box box;  // Around its lines or cells.
  float confidence = 1;
};

std::vector<Citation> citations_of(std::span<const Segment> segments, const Occurrence& occurrence);
Text text_of(std::span<const Segment> segments, const Occurrence& occurrence);
// What is struck out between its first word and its last.
std::vector<std::string> strikes_within(std::span<const Segment> segments, const Occurrence& occurrence);

}  // namespace bifolio::query
