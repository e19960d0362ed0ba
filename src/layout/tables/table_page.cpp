#include "layout/tables/table_page.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "layout/words.h"

namespace bifolio::layout::tables {
namespace {

constexpr std::size_t kShortestFiller = 4;  // Characters. Three dots or dashes may be a cell's value.

constexpr float kLookAhead = 3;  // Ems: more than the gap between two rows.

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

TablePage::TablePage(const PageAnalysis& source, RunIds turned)
    : analysis(source),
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
  runs_.reserve(analysis.runs.size());
  std::vector<const TextLine*> line_of(content.runs.size());
  for (const TextLine& line : analysis.lines)
    for (const int id : line.runs) {
      const Run& run = content.runs[id];
      line_of[id] = &line;
      if (has_only(run.text, ".")) {
        dots.push_back(id);
        dot_count += run.text.size();
        continue;
      }
      settle_dots();
      if (run.text.size() >= kShortestFiller && has_only(run.text, "-_=")) {
        fillers_.push_back(id);
        typed_rules.push_back({run.box.left, run.box.center().y, run.box.right, run.box.center().y});
      } else {
        runs_.push_back(id);
      }
    }
  settle_dots();
  std::ranges::sort(fillers_, {}, [&](int id) { return content.runs[id].box.center().y; });
  strokes = find_strokes(analysis, typed_rules);
  phrases_ = find_phrases(content, runs_, line_of, strokes.vertical);
  if (!turned.empty()) {
    phrases_.append_range(turned_phrases(content, turned));
    std::ranges::sort(phrases_, {}, &Phrase::middle);
  }
  for (const Phrase& phrase : phrases_) text_box = unite(text_box, phrase.box);
}

std::vector<Phrase> TablePage::phrases_in(const Box& box) const {
  std::vector<Phrase> inside = centred_in(phrases_, box, &Phrase::box);
  std::erase_if(inside, [&](const Phrase& phrase) { return taken_[phrase.runs.front()]; });
  return inside;
}

float TablePage::bottom_while(const Box& box,
                              const std::function<bool(const TableLine&, float)>& belongs) const {
  // Looking ahead in growing steps keeps the cost in proportion to what is found.
  const float step = kLookAhead * em;
  for (float depth = 2 * step;; depth *= 4) {
    float bottom = box.bottom;
    for (const TableLine& line : lines_in({box.left, box.bottom, box.right, box.bottom + depth})) {
      if (!belongs(line, line.box.top - bottom)) return bottom;
      bottom = line.box.bottom;
    }
    if (bottom + step < box.bottom + depth || box.bottom + depth > text_box.bottom) return bottom;
  }
}

std::vector<int> TablePage::fillers_in(const Box& box) const {
  std::vector<int> inside = centred_in(fillers_, box, [&](int id) { return content.runs[id].box; });
  std::erase_if(inside, [&](int id) { return taken_[id]; });
  return inside;
}

std::vector<Box> TablePage::drawings_in(const Box& box) const {
  return centred_in(drawings_, box, std::identity{});
}

std::vector<Fill> TablePage::fills_in(const Box& box) const { return centred_in(fills_, box, &Fill::box); }

void TablePage::take(std::span<const int> runs) {
  for (const int id : runs) taken_[id] = true;
}

}  // namespace bifolio::layout::tables
