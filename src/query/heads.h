// The headers and footers of two versions. What one version took for a running head is one in both, and the
// page's number within it is no part of what it says.
#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "query/segment.h"
#include "query/words.h"

namespace bifolio::query {

class Heads {
 public:
  Heads(const Document& original, const Document& modified);

  bool include(const Segment& segment) const;

  // Makes the words from `first` on, which are those of a head, the same on whichever page it stands.
  void drop_page_number(std::vector<Word>& words, std::size_t first, const Segment& head) const;

 private:
  std::unordered_set<std::string> wordings_;       // Without their digits.
  std::unordered_set<std::string_view> verbatim_;  // Known to hold no page number.
  std::vector<std::string> page_counts_;
};

}  // namespace bifolio::query
