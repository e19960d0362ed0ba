#pragma once

#include <limits>
#include <vector>

namespace bifolio {

// Pages count from 1, and both ends are included.
struct PageRange {
  int first = 1;
  int last = std::numeric_limits<int>::max();

  bool operator==(const PageRange&) const = default;
};

// No range at all means every page.
using PageSet = std::vector<PageRange>;

// The pages of the set that a document of this length has, in order and each once.
std::vector<int> page_numbers(const PageSet& set, int page_count);

}  // namespace bifolio
