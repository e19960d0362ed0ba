#include "layout/figures/charts.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr int kShares = 3;
constexpr std::size_t kBars = 3;
constexpr std::size_t kUprightTicks = 3, kLevelTicks = 4;  // Columns of a table are often headed 1, 2, 3.
constexpr float kUneven = 0.2f;                            // Of the step between two ticks.
constexpr float kFirstYear = 1900, kLastYear = 2100;       // Years line a table as often as a chart.
constexpr float kPowerSize = 0.9f;                         // Of its base, at most.
constexpr std::size_t kLongestUnit = 2;                    // Letters, as in "bn".

struct Tick {
  float across = 0, along = 0, value = 0, size = 0;
};

std::optional<float> value_of(std::string_view label) {
  std::string digits;
  std::size_t letters = 0;
  for (const char32_t c : to_utf32(label)) {
    letters += is_letter(c);
    if (is_digit(c) && c < 0x80) digits += static_cast<char>(c);
    if (c == U'.') digits += '.';
    if (c == U'-' || c == U'−') digits += '-';
  }
  float value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc{} || letters > kLongestUnit ||
      (value > kFirstYear && value < kLastYear && std::fmod(value, 100) != 0))
    return {};
  return value;
}

bool is_even(float a, float b) { return a > 0 && b > 0 && std::abs(a - b) < kUneven * a; }

bool has_scale(std::vector<Tick> ticks, std::size_t least) {
  std::ranges::sort(ticks, {}, &Tick::across);
  const auto in_line = [](const Tick& a, const Tick& b) { return b.across - a.across < a.size / 2; };
  for (const auto chunk : std::views::chunk_by(ticks, in_line)) {
    std::vector<Tick> line(chunk.begin(), chunk.end());
    std::ranges::sort(line, {}, &Tick::along);
    std::size_t even = 2;
    for (const auto& [a, b, c] : std::views::adjacent<3>(line)) {
      const bool linear = is_even(b.value - a.value, c.value - b.value);
      const bool logarithmic =
          a.value > 0 && b.value >= 2 * a.value && is_even(b.value / a.value, c.value / b.value);
      even = is_even(b.along - a.along, c.along - b.along) && (linear || logarithmic) ? even + 1 : 2;
      if (even >= least) return true;
    }
  }
  return false;
}

}  // namespace

bool has_axis(const Figure& figure, const PageContent& page) {
  std::vector<Tick> upright, level;
  for (const Label* label : figure.labels)
    for (const int id : label->line->runs) {
      const Run& run = page.runs[id];
      std::optional<float> value = value_of(run.text);
      if (!value) continue;
      const bool after_minus = id > 0 && !run.space_before && page.runs[id - 1].text == "−";
      if (after_minus) value = -*value;
      // The powers of a logarithmic scale make a linear one, once they are kept apart from their tens.
      const float apart = run.size < kPowerSize * label->line->size ? -1 : 1;
      upright.push_back({apart * run.box.right, -run.box.center().y, *value, run.size});
      level.push_back({apart * run.baseline, run.box.center().x, *value, run.size});
    }
  return has_scale(std::move(upright), kUprightTicks) || has_scale(std::move(level), kLevelTicks);
}

bool has_shares(const Figure& figure, const PageContent& page) {
  const auto is_share = [&](const Label* label) {
    return page.runs[label->line->runs.back()].text.contains('%');
  };
  return std::ranges::count_if(figure.labels, is_share) >= kShares;
}

bool has_bars(const MarkGroup& group, LabelPool& text) {
  const auto quarters = [&](float length) { return std::round(4 * length / text.em()); };
  for (const bool upright : {true, false}) {
    std::vector<std::array<float, 3>> bars;  // Base, thickness and length, in quarters of an em.
    for (const auto& [kind, box] : group.marks) {
      // Highlighted lines and panels of text also start together and differ in length.
      const auto fills_it = [&](const Label& label) {
        return label.line->box.width() > box.width() / 2 && (!upright || label.line->words > 1);
      };
      if (kind != Mark::Kind::fill || std::ranges::any_of(text.inside(box), fills_it)) continue;
      bars.push_back(upright ? std::array{quarters(box.bottom), quarters(box.width()), quarters(box.height())}
                             : std::array{quarters(box.left), quarters(box.height()), quarters(box.width())});
    }
    std::ranges::sort(bars);
    bars.erase(std::ranges::unique(bars).begin(), bars.end());
    for (const auto& [first, last] : std::views::zip(bars, bars | std::views::drop(kBars - 1)))
      if (first[0] == last[0] && first[1] == last[1]) return true;
  }
  return false;
}

}  // namespace bifolio::layout
