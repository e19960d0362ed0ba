#include "query/contents.h"

#include <algorithm>
#include <charconv>
#include <ranges>

namespace bifolio::query {
namespace {

constexpr std::size_t kLeaderDots = 4;
constexpr std::size_t kFewestEntries = 3;

struct Ending {
  int number = 0;  // 0 unless the text ends in a number that stands apart.
  bool has_leader = false;
};

Ending ending_of(const Segment& segment) {
  const std::string_view text = segment.text.plain;
  const std::size_t digits = text.find_last_not_of("0123456789") + 1;
  const std::string_view lead = text.substr(0, digits), gap = lead.substr(lead.find_last_not_of(". \t") + 1);
  Ending ending{.has_leader = std::ranges::count(gap, '.') >= kLeaderDots};
  if (ending.has_leader || (!gap.empty() && gap.back() != '.'))
    std::from_chars(text.data() + digits, text.data() + text.size(), ending.number);
  return ending;
}

}  // namespace

std::vector<bool> contents_entries(std::span<const Segment> segments) {
  std::vector<bool> entries(segments.size());
  if (segments.empty()) return entries;
  const int last_page = std::ranges::max(segments | std::views::transform(&Segment::page));
  for (std::size_t first = 0, last = 0; first < segments.size(); first = std::max(last, first + 1)) {
    std::size_t leaders = 0;
    int page = 1;
    for (last = first; last < segments.size(); ++last) {
      const Ending ending = ending_of(segments[last]);
      if (ending.number < page || ending.number > last_page) break;
      page = ending.number;
      leaders += ending.has_leader;
    }
    if (leaders >= kFewestEntries) std::fill(entries.begin() + first, entries.begin() + last, true);
  }
  return entries;
}

void drop_page_references(std::vector<Word>& words, std::size_t first, std::string_view text) {
  const auto is_dot = [&](std::size_t i) { return i < words.size() && text[words[i].begin] == '.'; };
  const auto is_number = [&](std::size_t i) {
    return i < words.size() &&
           text.substr(words[i].begin, words[i].end - words[i].begin).find_first_not_of("0123456789ivx") ==
               std::string_view::npos;
  };
  std::size_t kept = first;
  for (std::size_t i = first; i < words.size();) {
    std::size_t end = i;
    while (is_dot(end)) ++end;
    if (end - i >= kLeaderDots || (i > first && end + 1 == words.size() && is_number(end)))
      i = end + is_number(end);
    else
      words[kept++] = words[i++];
  }
  words.resize(kept);
}

}  // namespace bifolio::query
