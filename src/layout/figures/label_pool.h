// The lines of a page by height, for asking which lie on a mark, and whether a figure has taken them.
#pragma once

#include <ranges>
#include <span>
#include <vector>

#include "layout/analysis/analysis.h"

namespace bifolio::layout {

struct Label {
  const TextLine* line = nullptr;
  bool taken = false;

  bool is_prose() const { return line->prose >= Prose::sentence; }
  bool is_caption() const { return line->caption == Caption::figure; }
};

class LabelPool {
 public:
  explicit LabelPool(const PageAnalysis& analysis);
  LabelPool(const LabelPool&) = delete;

  // Those whose middle lies between the top and the bottom of `area`, however far to its side.
  std::span<Label> level_with(const Box& area);
  auto inside(const Box& area) {
    return level_with(area) | std::views::filter([area](const Label& label) {
             return !label.taken && area.contains(label.line->box.center());
           });
  }

  float em() const { return em_; }
  bool has_prose() const { return has_prose_; }

 private:
  std::vector<TextLine> tagged_;  // Without runs. They still show which marks are only a ground for text.
  std::vector<Label> labels_;     // From top to bottom.
  float em_ = 0;
  bool has_prose_ = false;
};

}  // namespace bifolio::layout
