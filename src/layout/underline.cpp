#include "layout/underline.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace bifolio::layout {

bool underlines(const Box& rule, const TextLine& line, float left, float right) {
  constexpr float kDeepest = 0.35f, kSlack = 0.6f;  // Ems.
  const float depth = rule.center().y - line.baseline, slack = kSlack * line.size;
  return depth > 0 && depth < kDeepest * line.size && std::abs(rule.right - right) < slack &&
         rule.left < left + slack && rule.left > line.box.left - slack;
}

bool is_underlined(const PageContent& page, const TextLine& line, float left, float right) {
  constexpr std::size_t kMostRules = 2000;  // A page with more is a drawing.
  return std::ranges::any_of(page.rules | std::views::take(kMostRules),
                             [&](const Box& rule) { return underlines(rule, line, left, right); });
}

}  // namespace bifolio::layout
