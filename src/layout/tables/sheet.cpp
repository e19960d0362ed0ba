#include "layout/tables/sheet.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace bifolio::layout::tables {
namespace {

constexpr std::size_t kShortestFiller = 4;  // Characters. Three dots or dashes may be a cell's value.

constexpr float kLookAhead = 3;  // Ems: more than the gap between two rows.

bool has_only(const Run& run, std::string_view characters) {
  return run.text.find_first_not_of(characters) == std::string::npos;
}

float median_size(const PageContent& page, RunIds runs) {
  constexpr std::size_t kSamples = 64;
  std::vector<float> sizes;
  for (std::size_t i = 0; i < runs.size(); i += runs.size() / kSamples + 1)
    sizes.push_back(page.runs[runs[i]].size);
  std::ranges::sort(sizes);
  return sizes.empty() ? 0 : sizes[sizes.size() / 2];
}

auto middle_by(const auto& box_of) {
  return [box_of](const auto& item) { return std::invoke(box_of, item).center().y; };
}

template <typename T>
std::vector<T> sorted_by_middle(std::vector<T> items, const auto& box_of) {
  std::erase_if(items, [&](const T& item) { return !std::isfinite(middle_by(box_of)(item)); });
  std::ranges::sort(items, {}, middle_by(box_of));
  return items;
}

template <typename T>
std::vector<T> centred_in(const std::vector<T>& sorted, const Box& box, const auto& box_of) {
  const auto first = std::ranges::lower_bound(sorted, box.top, {}, middle_by(box_of));
  std::vector<T> inside;
  std::copy_if(first, std::ranges::upper_bound(first, sorted.end(), box.bottom, {}, middle_by(box_of)),
               std::back_inserter(inside),
               [&](const T& item) { return box.contains(std::invoke(box_of, item).center()); });
  return inside;
}

}  // namespace

Sheet::Sheet(const PageContent& content, RunIds runs)
    : page(content),
      drawings_(sorted_by_middle(content.drawings, std::identity{})),
      fills_(sorted_by_middle(content.fills, &Fill::box)),
      taken_(content.runs.size()) {
  std::vector<Box> typed_rules;
  std::vector<int> dots;  // Spaced leaders come as a run for each dot.
  std::size_t dot_count = 0;
  const auto settle_dots = [&] {
    if (dots.empty()) return;
    (dot_count >= kShortestFiller ? fillers_ : runs_).append_range(dots);
    dots.clear();
    dot_count = 0;
  };
  runs_.reserve(runs.size());
  for (const int id : runs) {
    const Run& run = page.runs[id];
    if (!is_usable(run)) continue;
    if (run.direction != Direction::right) {
      turned_.push_back(id);
      continue;
    }
    if (has_only(run, ".")) {
      dots.push_back(id);
      dot_count += run.text.size();
      continue;
    }
    settle_dots();
    if (run.text.size() >= kShortestFiller && has_only(run, "-_=")) {
      fillers_.push_back(id);
      typed_rules.push_back({run.box.left, run.box.center().y, run.box.right, run.box.center().y});
    } else {
      runs_.push_back(id);
    }
  }
  settle_dots();
  std::ranges::sort(fillers_, {}, [&](int id) { return page.runs[id].box.center().y; });

  em = median_size(page, runs_);
  strokes = find_strokes(page, typed_rules, em);
  phrases_ = find_phrases(page, runs_, strokes.vertical);
  if (!turned_.empty()) {
    phrases_.append_range(turned_phrases(page, turned_));
    std::ranges::sort(phrases_, {}, &Phrase::middle);
  }
  for (const Phrase& phrase : phrases_) text_box = unite(text_box, phrase.box);
}

std::vector<Phrase> Sheet::phrases_in(const Box& box) const {
  std::vector<Phrase> inside = centred_in(phrases_, box, &Phrase::box);
  std::erase_if(inside, [&](const Phrase& phrase) { return taken_[phrase.runs.front()]; });
  return inside;
}

float Sheet::bottom_while(const Box& box, const std::function<bool(const TextLine&, float)>& belongs) const {
  // Looking ahead in growing steps keeps the cost in proportion to what is found.
  const float step = kLookAhead * em;
  for (float depth = 2 * step;; depth *= 4) {
    float bottom = box.bottom;
    for (const TextLine& line : lines_in({box.left, box.bottom, box.right, box.bottom + depth})) {
      if (!belongs(line, line.box.top - bottom)) return bottom;
      bottom = line.box.bottom;
    }
    if (bottom + step < box.bottom + depth || box.bottom + depth > text_box.bottom) return bottom;
  }
}

std::vector<int> Sheet::fillers_in(const Box& box) const {
  std::vector<int> inside = centred_in(fillers_, box, [&](int id) { return page.runs[id].box; });
  std::erase_if(inside, [&](int id) { return taken_[id]; });
  return inside;
}

std::vector<Box> Sheet::drawings_in(const Box& box) const {
  return centred_in(drawings_, box, std::identity{});
}

std::vector<Fill> Sheet::fills_in(const Box& box) const { return centred_in(fills_, box, &Fill::box); }

void Sheet::take(std::span<const int> runs) {
  for (const int id : runs) taken_[id] = true;
}

}  // namespace bifolio::layout::tables
