#include "layout/figures/labels.h"

#include <algorithm>
#include <cmath>

namespace bifolio::layout {
namespace {

constexpr float kLabelReach = 1.6f;  // Sizes of the label, from the figure to its near edge.
constexpr float kTickReach = 3.5f;   // The same for a tick, since the axis between may not be drawn.
constexpr float kSmallType = 0.93f;  // Of the prose: 9 pt beside 10 pt is small.
constexpr float kLargeType = 1.2f;
constexpr int kLegendWords = 6;
constexpr int kCategories = 3;
constexpr std::size_t kRecentLabels = 64;
constexpr int kRings = 4;  // Ticks, an axis title, and two rows of a legend.

bool is_set_like(const PageContent& page, const TextLine& a, const TextLine& b) {
  return page.runs[a.runs[0]].font == page.runs[b.runs[0]].font && std::abs(a.size - b.size) < a.size / 20;
}

// One of a row of names along the foot of a chart.
bool is_category(const TextLine& line, const Box& art, LabelPool& text) {
  const auto is_name = [&](const Label& label) {
    return !label.is_prose() && label.line->box.width() < art.width() / kCategories &&
           x_overlap(label.line->box, art) > 0;
  };
  return line.box.center().y > art.bottom && x_overlap(line.box, art) > 0 &&
         std::ranges::count_if(text.level_with(line.box), is_name) >= kCategories;
}

// Beside a figure, a short line may as well be a heading, a list item or the end of a caption.
bool looks_like_label(const Figure& figure, const PageContent& page, LabelPool& text, const TextLine& line) {
  // OCR cannot tell the size of a few digits.
  if (line.content == Content::number)
    return line.size < kLargeType * text.em() || line.tolerances->estimated;
  if (is_category(line, figure.art, text)) return true;
  if (text.has_prose() && line.size < kSmallType * text.em()) return true;
  const bool prose_size = text.has_prose() && std::abs(line.size - text.em()) < text.em() / 20;
  const std::span recent = std::span(figure.labels).last(std::min(figure.labels.size(), kRecentLabels));
  return !prose_size && std::ranges::any_of(recent, [&](const Label* label) {
    return is_set_like(page, line, *label->line);
  });
}

// The rest of its line is prose, or a caption that has begun further left.
bool continues_prose(const Label& label, LabelPool& text) {
  const Box& box = label.line->box;
  return std::ranges::any_of(text.level_with(box), [&](const Label& other) {
    return other.is_prose() &&
           x_overlap(other.line->box, box) > -(other.is_caption() ? 3 : 1) * label.line->size;
  });
}

void take(Figure& figure, Label& label) {
  label.taken = true;
  figure.labels.push_back(&label);
}

}  // namespace

void take_inner_labels(Figure& figure, LabelPool& text) {
  for (Label& label : text.inside(figure.art))
    if (!label.is_prose() && !continues_prose(label, text)) take(figure, label);
}

void take_legend(Figure& figure, LabelPool& text) {
  for (Label& label : text.inside(figure.art))
    if (!label.line->runs.empty() && !label.is_caption() && label.line->words <= kLegendWords &&
        label.line->size < kSmallType * text.em())
      take(figure, label);
}

void take_outer_labels(Figure& figure, const PageContent& page, LabelPool& text) {
  for (int ring = 0; ring < kRings; ++ring) {
    const Box box = figure.bounds();
    const std::size_t before = figure.labels.size();
    for (Label& label : text.level_with(box.grown(0, (kLabelReach + 1) * text.em()))) {
      const TextLine& line = *label.line;
      const float dx = -x_overlap(box, line.box), dy = -y_overlap(box, line.box);
      if (label.taken || label.is_prose() || dy > kLabelReach * line.size || dx > kTickReach * line.size)
        continue;
      if (dx > kLabelReach * line.size && (ring > 0 || line.content != Content::number)) continue;
      if (looks_like_label(figure, page, text, line) && !continues_prose(label, text)) take(figure, label);
    }
    if (figure.labels.size() == before) return;
  }
}

void release_caption(Figure& figure) {
  const float foot = figure.art.bottom;
  std::erase_if(figure.labels, [&](Label* label) {
    const TextLine& line = *label->line;
    const bool titles_part =
        line.text.starts_with('(') && line.words > 1 && foot - line.box.bottom < kTickReach * line.size;
    if (!titles_part && line.middle() < foot) return false;
    figure.art.bottom = std::min(figure.art.bottom, line.box.top);
    label->taken = false;
    return true;
  });
}

void release_labels(Figure& figure, std::size_t kept) {
  for (Label* label : std::span(figure.labels).subspan(kept)) label->taken = false;
  figure.labels.resize(kept);
}

Box Figure::bounds() const {
  Box box = art;
  for (const Label* label : labels) box = unite(box, label->line->box);
  return box;
}

}  // namespace bifolio::layout
