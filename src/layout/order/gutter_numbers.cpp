#include "layout/order/gutter_numbers.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr int kStep = 5;
constexpr std::size_t kFewestNumbers = 6, kMostNumbers = 100;
constexpr std::size_t kFewestInMargin = 3;
constexpr float kMiddle = 0.1f;  // Of the page's width, to each side.
constexpr float kMargin = 0.2f;
constexpr float kLeastLeading = 0.8f, kMostLeading = 3;  // Ems.
constexpr float kLeadingSlack = 0.1f;
constexpr float kReach = 5;  // Ems from a number to the text beside it.

struct Number {
  int run = 0, value = 0;
  Point place;
};

bool is_in_middle(const PageContent& page, float x) {
  return std::abs(x - page.frame.center().x) < kMiddle * page.frame.width();
}

std::vector<Number> multiples_beside_text(const PageContent& page, const std::vector<int>& runs) {
  std::vector<Number> numbers;
  float text_left = INFINITY;
  for (const int id : runs) {
    const Run& run = page.runs[id];
    if (run.text.size() > 2) {
      if (is_lower(run.text[0]) && run.direction == Direction::right)
        text_left = std::min(text_left, run.box.left);
      continue;
    }
    int value = 0;
    const char* const end = run.text.data() + run.text.size();
    if (std::from_chars(run.text.data(), end, value).ptr == end && value > 0 && value % kStep == 0)
      numbers.push_back({id, value, run.box.center()});
  }
  const float margin = std::min(text_left, page.frame.left + kMargin * page.frame.width());
  std::erase_if(numbers, [&](const Number& number) {
    return page.runs[number.run].box.right > margin && !is_in_middle(page, number.place.x);
  });
  return numbers;
}

// `first`, and those under it that lie as far down as their values say.
std::vector<Number> series_from(const Number& first, float em, const std::vector<Number>& numbers) {
  std::vector series{first};
  float leading = 0;
  for (const Number& number : numbers) {
    const Number& last = series.back();
    if (number.value <= last.value || std::abs(number.place.x - last.place.x) > em / 2) continue;
    const float own = (number.place.y - last.place.y) / (number.value - last.value);
    if (own < kLeastLeading * em || own > kMostLeading * em) continue;
    if (leading > 0 && std::abs(own - leading) > kLeadingSlack * leading) continue;
    leading = own;
    series.push_back(number);
  }
  return series;
}

// The scale of a chart counts in fives too, but has no running text beside it.
bool stands_in_prose(const Number& number, const PageContent& page, const std::vector<int>& runs) {
  const Run& own = page.runs[number.run];
  const Box reach = own.box.grown(kReach * own.size, own.size);
  return std::ranges::any_of(runs, [&](int id) {
    return !intersect(page.runs[id].box, reach).empty() && is_lower(first_code_point(page.runs[id].text));
  });
}

// Entries that count on have other numbers between every fifth.
bool stands_alone(const std::vector<Number>& series, const PageContent& page, const std::vector<int>& runs) {
  const Box first = page.runs[series[0].run].box, second = page.runs[series[1].run].box;
  const Box between{first.center().x, first.bottom, first.center().x, second.top};
  return std::ranges::none_of(runs, [&](int id) {
    const Run& run = page.runs[id];
    return is_digit(run.text[0]) && x_overlap(run.box, between) >= 0 &&
           y_overlap(run.box, between) > run.box.height() / 2;
  });
}

}  // namespace

std::vector<int> take_gutter_numbers(const PageContent& page, std::vector<int>& runs) {
  std::vector<Number> numbers = multiples_beside_text(page, runs);
  if (numbers.size() < kFewestInMargin || numbers.size() > kMostNumbers) return {};
  std::ranges::sort(numbers, {}, [](const Number& number) { return number.place.y; });
  for (const Number& first : numbers) {
    const std::vector<Number> series = series_from(first, page.runs[first.run].size, numbers);
    const auto in_prose = [&](const Number& number) { return stands_in_prose(number, page, runs); };
    const std::size_t fewest = is_in_middle(page, first.place.x) ? kFewestNumbers : kFewestInMargin;
    if (series.size() < fewest || 2 * std::ranges::count_if(series, in_prose) < std::ssize(series)) continue;
    if (!stands_alone(series, page, runs)) continue;
    std::vector taken(std::from_range, series | std::views::transform(&Number::run));
    std::erase_if(runs, [&](int id) { return std::ranges::contains(taken, id); });
    return taken;
  }
  return {};
}

}  // namespace bifolio::layout
