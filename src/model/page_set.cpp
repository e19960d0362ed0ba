#include "model/page_set.h"

#include <algorithm>

namespace bifolio {

std::vector<int> page_numbers(const PageSet& set, int page_count) {
  PageSet ranges = set.empty() ? PageSet{PageRange{}} : set;
  std::ranges::sort(ranges, {}, &PageRange::first);
  std::vector<int> numbers;
  for (const auto [first, last] : ranges) {
    const int next = numbers.empty() ? 1 : numbers.back() + 1;
    for (int number = std::max(first, next); number <= std::min(last, page_count); ++number)
      numbers.push_back(number);
  }
  return numbers;
}

}  // namespace bifolio
