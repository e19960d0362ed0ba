#include "layout/math/numbers.h"

#include <algorithm>
#include <cmath>

#include "layout/line_text.h"
#include "layout/math/atom.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kClearance = 0.45f;   // Ems between a formula and its number, at least.
constexpr float kSameRow = 0.45f;     // Ems between baselines. A prime or an index is nearer.
constexpr std::size_t kMostRuns = 7;  // When each character is in a math font.
constexpr std::size_t kLongest = 10;

bool is_one_of(char32_t c, std::u32string_view set) { return set.contains(c); }

std::string take_from_ends(const PageContent& page, std::vector<int>& runs) {
  for (const bool at_end : {true, false})
    for (std::size_t count = 1; count <= kMostRuns && count < runs.size(); ++count) {
      const auto first = at_end ? runs.end() - count : runs.begin();
      const RunIds part(first, count);
      if (!is_equation_number(page, part)) continue;
      const Run& opening = page.runs[part.front()];
      const Box room =
          unite(body_of(opening), body_of(page.runs[part.back()])).grown(kClearance * opening.size, 0);
      const auto is_near = [&](int id) { return !intersect(body_of(page.runs[id]), room).empty(); };
      if (std::ranges::count_if(runs, is_near) > std::ssize(part)) continue;
      std::string number = plain_text(page, part);
      runs.erase(first, first + count);
      return number;
    }
  return {};
}

}  // namespace

bool is_equation_number(const PageContent& page, RunIds runs) {
  if (runs.size() > kMostRuns || !is_one_of(first_code_point(page.runs[runs.front()].text), U"(（") ||
      !is_one_of(last_code_point(page.runs[runs.back()].text), U")）"))
    return false;
  // The rows of a small matrix are digits in brackets too.
  const Run& opening = page.runs[runs.front()];
  const auto is_level = [&](int id) {
    return std::abs(page.runs[id].baseline - opening.baseline) < kSameRow * opening.size;
  };
  if (!std::ranges::all_of(runs, is_level)) return false;
  const std::u32string text = to_utf32(plain_text(page, runs));
  return text.size() <= kLongest && std::ranges::any_of(text, is_digit) &&
         std::ranges::count_if(text, is_lower) <= 1 && text.find_first_of(U"+=,/") == text.npos;
}

std::string take_equation_number(const PageContent& page, std::vector<int>& runs) {
  std::string number = take_from_ends(page, runs);  // It is mostly drawn last, wherever it stands.
  if (!number.empty()) return number;
  std::ranges::stable_sort(runs, {}, [&](int id) { return page.runs[id].box.left; });
  number = take_from_ends(page, runs);
  std::ranges::sort(runs);
  return number;
}

}  // namespace bifolio::layout
