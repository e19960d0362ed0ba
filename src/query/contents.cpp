#include "query/contents.h"

#include <algorithm>
#include <charconv>
#include <ranges>

namespace bifolio::query {
namespace {

constexpr std::size_t kLeaderDots = 4;
constexpr std::size_t kFewestEntries = 3;

// The higher of its place and its printed number, as an offprint may start at page 901.
int page_number_of(const Segment& segment) {
  const Page& page = *segment.stretches[0].part.page;
  int printed = 0;
  std::from_chars(page.label.data(), page.label.data() + page.label.size(), printed);
  return std::max(page.number, printed);
}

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
  const int last_page = std::ranges::max(segments | std::views::transform(page_number_of));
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

void drop_pagination(std::vector<Word>& words, std::size_t first, std::string_view text, bool is_entry) {
  if (is_entry && words.size() > first + 1) words.pop_back();
  const auto is_dot = [&](const Word& word) { return text[word.begin] == '.'; };
  auto kept = words.begin() + first;
  for (auto word = kept; word != words.end();) {
    const auto end = std::find_if_not(word, words.end(), is_dot);
    if (end - word >= kLeaderDots || (is_entry && end == words.end()))
      word = end;
    else
      *kept++ = *word++;
  }
  words.erase(kept, words.end());
}

}  // namespace bifolio::query
