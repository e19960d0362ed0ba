// Where a leader touches its number, even a reader cannot tell its last dot from a decimal point, except by
// the other numbers of the column. So those decide whether "....50" is 50 or .50.
#include "vision/leaders/entries.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <fmt/format.h>

#include "model/unicode.h"
#include "vision/pixels.h"

namespace bifolio::vision {
namespace {

// In ems.
constexpr float kReach = 1.5F, kOffBaseline = 0.3F, kTouch = 0.3F;
// A point after a digit counts twice as much as one that may be a leader's.
constexpr float kDecimalVotes = 0.6F;
constexpr std::size_t kMostLeaders = 500;  // Each is compared with every run.

struct Value {
  Run* run = nullptr;
  bool touches_leader = false;
};

bool is_level(const Run& run, const Box& dot) {
  return run.direction == Direction::right && std::abs(run.baseline - dot.bottom) < kOffBaseline * run.size;
}

std::string_view without_leading_dots(std::string_view text) {
  while (first_code_point(text) == '.' || first_code_point(text) == U'…') take_code_point(text);
  return text;
}

bool are_decimals(std::span<const Value> column, const Run& run, std::size_t places) {
  float votes = 0, count = 0;
  for (const Value& value : column) {
    if (std::abs(value.run->box.right - run.box.right) > run.size) continue;
    const std::string& text = value.run->text;
    const std::size_t point = text.rfind('.');
    ++count;
    if (point != std::string::npos && text.size() - point - 1 == places)
      votes += point > 0 && is_digit(text[point - 1]) ? 2 : 1;
  }
  return votes > kDecimalVotes * count;
}

struct Settled {
  std::string text;
  bool is_doubtful = false;
};

Settled settled(const Value& value, std::span<const Value> column) {
  const std::string_view text = value.run->text, bare = without_leading_dots(text);
  if (bare.empty()) return {std::string(text)};
  const bool may_have_point =
      std::ranges::all_of(bare, is_digit) && are_decimals(column, *value.run, bare.size());
  const bool has_point = may_have_point && (value.touches_leader || bare != text);
  return {(has_point ? "." : "") + std::string(bare), may_have_point};
}

void rewrite(Run& run, const std::string& text, PageContent& page) {
  ScannedLine& line = page.scanned_lines[run.scanned_line];
  if (line.text.starts_with(run.text)) {
    line.text.replace(0, run.text.size(), text);
    line.words.front().text = text;
  }
  run.text = text;
}

void settle_points(std::span<const Box> last_dots, PageContent& page) {
  std::vector<Value> values;
  for (const Box& dot : last_dots) {
    const auto run = std::ranges::find_if(page.runs, [&](const Run& next) {
      return is_level(next, dot) && next.box.center().x > dot.right &&
             next.box.left - dot.right < kReach * next.size;
    });
    if (run != page.runs.end()) values.push_back({&*run, run->box.left - dot.right < kTouch * run->size});
  }
  // Blur runs the last dots of a leader together, and then they are read with the number.
  int line = kNone;
  for (Run& run : page.runs) {
    const bool opens_line = std::exchange(line, run.scanned_line) != run.scanned_line;
    if (opens_line && without_leading_dots(run.text) != run.text &&
        !std::ranges::contains(values, &run, &Value::run))
      values.push_back({&run});
  }
  const auto settle = [&](const Value& value) { return settled(value, values); };
  const std::vector<Settled> results(std::from_range, std::views::transform(values, settle));
  for (const auto& [value, result] : std::views::zip(values, results)) rewrite(*value.run, result.text, page);
  if (const auto doubt = std::ranges::find_if(results, &Settled::is_doubtful); doubt != results.end())
    page.notices.push_back(
        {Notice::Kind::doubtful, fmt::format("A row of dots runs into numbers such as \"{}\", so its last "
                                             "dot may be a decimal point. View the page to check.",
                                             doubt->text)});
}

void add_dots(const Box& first, const Box& last, std::vector<Run>& runs) {
  const auto leads_from = [&](const Run& run) {
    return is_level(run, first) && run.box.center().x < first.left &&
           first.left - run.box.right < kReach * run.size;
  };
  const auto entry = std::ranges::find_last_if(runs, leads_from).begin();
  if (entry == runs.end()) return;
  Run dots = *entry;
  dots.text = "......";
  dots.box.left = entry->box.right;
  dots.box.right = last.right;
  runs.insert(entry + 1, std::move(dots));
}

}  // namespace

void restore_leaders(std::span<const Leader> leaders, PageContent& page) {
  const Transform to_frame = page.to_page.inverse();
  std::vector<Box> firsts, lasts;
  for (const Leader& leader : leaders | std::views::take(kMostLeaders)) {
    firsts.push_back(to_frame(box_of(leader.front())));
    lasts.push_back(to_frame(box_of(leader.back())));
  }
  settle_points(lasts, page);
  for (const auto& [first, last] : std::views::zip(firsts, lasts)) add_dots(first, last, page.runs);
}

}  // namespace bifolio::vision
