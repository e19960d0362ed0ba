// The words or cells that differ between two versions of the same passage.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "query/segment.h"
#include "query/words.h"

namespace bifolio::query {

struct Wording {
  std::string text;  // Empty on the side that has nothing.
  render::Part part;
  int row = Segment::kNone, column = Segment::kNone;  // In the part's table.
};

struct Edit {
  Wording before, after;
  std::string lead, trail;  // A few words that both sides have around it; empty at the ends of the passage.
  std::string column_title;
  bool follows = false;  // The lead is all that lies between the edit before and this one.
};

// A document prepared for comparison.
struct Version {
  explicit Version(const Document& document);

  std::span<const Word> words_of(int segment) const {
    return std::span(words).subspan(starts[segment], starts[segment + 1] - starts[segment]);
  }
  std::vector<Word> words_of(std::span<const int> some) const;

  std::vector<Segment> segments;
  std::vector<Word> words;
  std::vector<std::size_t> starts;  // Of each segment's words, and one more.
  std::vector<std::uint64_t> keys;  // Equal for segments that say the same.
};

// Neither list is empty. Where lines break, and so where words are hyphenated, makes no edit.
std::vector<Edit> edits_between(const Version& before, std::span<const int> old_segments,
                                const Version& after, std::span<const int> new_segments);

}  // namespace bifolio::query
