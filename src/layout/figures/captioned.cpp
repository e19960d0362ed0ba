#include "layout/figures/captioned.h"

#include <algorithm>

namespace bifolio::layout {
namespace {

// In ems.
constexpr float kSmallestProse = 0.9f;  // A legend in smaller type is part of the figure.
constexpr float kTallestCaption = 6;
constexpr float kLabelGap = 3, kTitleGap = 1.2f;
constexpr float kFurthestArt = 8;  // From the caption: ticks, an axis title and a legend lie between.
constexpr float kLowestFigure = 2.5f;

constexpr float kHeadMargin = 0.09f;  // Of the page's height.
constexpr float kEdge = 0.06f;        // Of its width, where a book's binding leaves marks.
constexpr int kFewestLabels = 6, kLabelWords = 4, kLineWords = 6;

// A wide space may part the label from the rest of its line.
Box first_line_of(const TextLine& caption, LabelPool& text) {
  Box box = caption.box;
  for (const Label& label : text.level_with(caption.box)) {
    const float gap = label.line->box.left - caption.box.right;
    if (!is_wide(caption.box, caption.size) && !label.is_caption() && gap > 0 &&
        gap < kLabelGap * caption.size)
      box = unite(box, label.line->box);
  }
  return box;
}

// What is free of prose above the caption. It is empty if it may hold a table instead.
Box room_over(const Box& caption, const Box& frame, LabelPool& text) {
  const auto is_wall = [&](const Label& label) {
    return label.line->caption != Caption::none || ((label.is_prose() || label.line->words > kLineWords) &&
                                                    label.line->size > kSmallestProse * text.em());
  };
  const auto is_above = [&](const Label& label) { return x_overlap(label.line->box, caption) > 0; };
  Box room{frame.left, frame.top, frame.right, caption.top};
  for (const Label& label : text.level_with(room))
    if (is_wall(label) && is_above(label)) room.top = std::max(room.top, label.line->box.bottom);
  for (const Label& label : text.level_with({0, room.top - kTallestCaption * text.em(), 0, room.top}))
    if (label.line->caption == Caption::table && is_above(label)) return {};

  for (const Label& label : text.level_with({0, room.top, 0, caption.bottom + kLabelGap * text.em()})) {
    const Box& wall = label.line->box;
    if (!is_wall(label) || is_above(label) || (wall.top > caption.bottom && !label.is_caption())) continue;
    // Two figures side by side share the space between their captions.
    const float shared = label.is_caption() ? -x_overlap(wall, caption) / 2 : 0;
    if (wall.left < caption.left)
      room.left = std::max(room.left, wall.right + shared);
    else
      room.right = std::min(room.right, wall.left - shared);
  }
  return room;
}

// A figure keeps to the column of its caption, unless it is drawn across the gutter. A rule high above
// it may be the running head's.
Box within_column(Box room, const Box& caption, const PageAnalysis& analysis, std::span<const Mark> marks) {
  for (const Box& gutter : analysis.gutters()) {
    const float x = gutter.center().x;
    const auto crosses = [&](const Mark& mark) {
      return mark.box.left < x && x < mark.box.right && room.contains(mark.box.center()) &&
             (mark.kind != Mark::Kind::rule || mark.box.top > room.center().y);
    };
    if (std::ranges::any_of(marks, crosses)) continue;
    if (x < caption.left) room.left = std::max(room.left, x);
    if (x > caption.right) room.right = std::min(room.right, x);
  }
  return room;
}

// Text that is set around a figure may be little but formulas.
Box beside_formulas(Box room, const Box& caption, std::span<const Region> regions) {
  constexpr float kLegible = 0.5f;  // A confidence.
  for (const Region& formula : regions) {
    if (formula.kind != Region::Kind::formula || formula.confidence < kLegible ||
        !formula.text.contains('=') || !room.contains(formula.box.center()))
      continue;
    if (formula.box.right < caption.left) room.left = formula.box.right;
    if (formula.box.left > caption.right) room.right = formula.box.left;
  }
  return room;
}

// Adds the words between the strokes and the caption, and those close above. Where labels are so dense that
// few strokes were seen between them, they have to show the figure by themselves.
Box with_labels(const Box& strokes, const Box& room, float margin, LabelPool& text) {
  const bool drawn = strokes.height() >= kLowestFigure * text.em();
  Box art = strokes;
  int count = 0;
  float top = drawn ? strokes.top : room.bottom;
  for (const Label& label : text.level_with(room) | std::views::reverse) {
    const TextLine& line = *label.line;
    if (!room.contains(line.box.center())) continue;
    const bool is_heading = line.bold && line.words > 1 && line.size >= text.em();
    const bool is_slight = line.words <= kLabelWords && !line.code && !is_heading && !label.is_prose() &&
                           line.box.bottom > margin &&
                           top - line.box.bottom < (drawn ? kTitleGap : kLabelGap) * text.em();
    if (!is_slight && (!drawn || line.middle() < strokes.top)) break;
    if (label.is_prose()) continue;
    art = unite(art, line.box);
    top = std::min(top, line.box.top);
    ++count;
  }
  return drawn || count >= kFewestLabels ? art : Box{};
}

}  // namespace

std::optional<Box> art_over_caption(const TextLine& caption, std::span<const Mark> marks,
                                    const PageAnalysis& analysis, LabelPool& text) {
  const Box& frame = analysis.page.frame;
  const Box line = first_line_of(caption, text);
  const Box room = beside_formulas(within_column(room_over(line, frame, text), line, analysis, marks), line,
                                   analysis.page.regions);
  if (room.empty()) return {};
  Box art;
  for (const auto& [kind, box] : marks) {
    // A level rule may as well underline the running head.
    const bool is_level_rule = kind == Mark::Kind::rule && box.width() > box.height();
    const bool is_shadow =
        box.right < frame.left + kEdge * frame.width() || box.left > frame.right - kEdge * frame.width();
    if (!is_level_rule && !is_shadow && share_inside(box, room) > 0.5f)
      art = unite(art, intersect(box, room));
  }
  art = with_labels(art, room, frame.top + kHeadMargin * frame.height(), text);
  if (art.height() < kLowestFigure * text.em() || room.bottom - art.bottom > kFurthestArt * text.em())
    return {};
  art.bottom = room.bottom;  // Ticks that are set on their side are not among the labels.
  return art;
}

}  // namespace bifolio::layout
