#include "layout/tables/sheet.h"

#include <algorithm>
#include <cmath>

namespace bifolio::layout::tables {
namespace {

constexpr std::size_t kShortestFiller = 4;  // Characters. Three dots or dashes may be a cell's value.

bool is_usable(const Run& run) {
  return !run.text.empty() && run.size > 0 &&
         std::isfinite(run.box.width() + run.box.height() + run.baseline + run.size);
}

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

}  // namespace

Sheet::Sheet(const PageContent& content, RunIds runs) : page(content), taken_(content.runs.size()) {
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
  std::vector<Phrase> inside;
  for (auto phrase = std::ranges::lower_bound(phrases_, box.top, {}, &Phrase::middle);
       phrase != phrases_.end() && phrase->middle() <= box.bottom; ++phrase) {
    if (box.contains(phrase->box.center()) && !taken_[phrase->runs.front()]) inside.push_back(*phrase);
  }
  return inside;
}

std::vector<int> Sheet::fillers_in(const Box& box) const {
  const auto middle = [&](int id) { return page.runs[id].box.center().y; };
  std::vector<int> inside;
  for (auto id = std::ranges::lower_bound(fillers_, box.top, {}, middle);
       id != fillers_.end() && middle(*id) <= box.bottom; ++id) {
    if (box.contains(page.runs[*id].box.center()) && !taken_[*id]) inside.push_back(*id);
  }
  return inside;
}

void Sheet::take(std::span<const int> runs) {
  for (const int id : runs) taken_[id] = true;
}

}  // namespace bifolio::layout::tables
