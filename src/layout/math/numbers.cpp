#include "layout/math/numbers.h"

#include <algorithm>

#include "layout/line_text.h"
#include "layout/math/atom.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kClearance = 0.7f;    // Ems between a formula and its number, at least.
constexpr std::size_t kMostRuns = 7;  // When each character is in a math font.
constexpr std::size_t kLongest = 10;

bool is_one_of(char32_t c, std::u32string_view set) { return set.contains(c); }

}  // namespace

bool is_equation_number(const PageContent& page, RunIds runs) {
  if (runs.size() > kMostRuns || !is_one_of(first_code_point(page.runs[runs.front()].text), U"(（") ||
      !is_one_of(last_code_point(page.runs[runs.back()].text), U")）"))
    return false;
  const std::u32string text = to_utf32(plain_text(page, runs));
  return text.size() <= kLongest && std::ranges::any_of(text, is_digit) &&
         std::ranges::count_if(text, is_lower) <= 1 && text.find_first_of(U"+=,/") == text.npos;
}

std::string take_equation_number(const PageContent& page, std::vector<int>& runs) {
  std::ranges::stable_sort(runs, {}, [&](int id) { return page.runs[id].box.left; });
  for (const bool at_end : {true, false})
    for (std::size_t count = 1; count <= kMostRuns && count < runs.size(); ++count) {
      const RunIds part = at_end ? RunIds(runs).last(count) : RunIds(runs).first(count);
      if (!is_equation_number(page, part)) continue;
      const Run& edge = page.runs[at_end ? part.front() : part.back()];
      const auto crowds = [&](int id) {
        const Box body = body_of(page.runs[id]);
        return x_overlap(body, edge.box) > -kClearance * edge.size && y_overlap(body, body_of(edge)) > 0;
      };
      if (std::ranges::any_of(at_end ? RunIds(runs).first(runs.size() - count) : RunIds(runs).subspan(count),
                              crowds))
        continue;
      const std::string number = plain_text(page, part);
      runs.erase(at_end ? runs.end() - count : runs.begin(), at_end ? runs.end() : runs.begin() + count);
      return number;
    }
  return {};
}

}  // namespace bifolio::layout
