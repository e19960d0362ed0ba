// A ruled table is a stack of frames whose ends line up: one grid, a ruled header over ruled rows, three
// book rules, or the edges of stripes. A stack goes on while the text between two frames could be rows.
#include "layout/tables/ruled_areas.h"

#include <algorithm>
#include <cmath>

#include "layout/tables/frames.h"
#include "layout/tables/rule_gap.h"

namespace bifolio::layout::tables {
namespace {

// In ems.
constexpr float kEndsAgree = 1.2F;   // Stripes and rules differ by a cell's padding.
constexpr float kDoubleRule = 0.7F;  // No text fits between.
constexpr float kInLine = 0.2F;

bool ends_agree(const Box& a, const Box& b, float em) {
  return std::abs(a.left - b.left) < kEndsAgree * em && std::abs(a.right - b.right) < kEndsAgree * em;
}

bool is_whole_grid(const Frame& frame) { return frame.is_grid() && frame.strokes.horizontal.size() > 2; }

bool carries_on(const TablePage& page, const Area& stack, const Frame& last, const Frame& next,
                const Box& gap) {
  if (is_whole_grid(next)) {
    // It needs no rule above it, so undivided text there is a heading or a paragraph.
    const bool titled =
        stack.strokes.vertical.empty() && std::ranges::none_of(page.lines_in(gap), &TableLine::is_divided);
    if (titled || is_whole_grid(last)) return false;
  }
  // A header is short, while the rules around the body of a page hold paragraphs.
  const bool first_gap = stack.box.height() < kDoubleRule * page.em;
  if (first_gap && std::ranges::count_if(page.phrases_in(gap), &Phrase::in_paragraph) >= kColumnOfProse)
    return false;
  return could_be_rows(page, gap);
}

// A loose stroke in a grid is an underline or a highlight, unless it is a broken piece of a border.
void drop_loose(std::vector<Stroke>& strokes, std::vector<Stroke> borders, float em) {
  std::ranges::sort(borders, {}, &Stroke::at);
  std::erase_if(strokes, [&](const Stroke& stroke) {
    return between(borders, stroke.at - kInLine * em, stroke.at + kInLine * em).empty();
  });
}

// Takes the frames that carry on under `frames[first]`.
Area stack_from(const TablePage& page, std::span<const Frame> frames, std::size_t first,
                std::vector<bool>& used) {
  const Frame* last = &frames[first];
  Area stack{last->box, Evidence::grid, last->strokes};
  for (std::size_t i = first + 1; i < frames.size(); ++i) {
    const Frame& next = frames[i];
    if (used[i] || next.box.bottom < stack.box.bottom || !ends_agree(stack.box, next.box, page.em)) continue;
    const Box gap{stack.box.left, stack.box.bottom, stack.box.right, next.box.top};
    if (gap.height() > kDoubleRule * page.em) {
      if (!carries_on(page, stack, *last, next, gap)) break;
      stack.evidence = Evidence::rules;
    }
    stack.box = unite(stack.box, next.box);
    stack.strokes.horizontal.append_range(next.strokes.horizontal);
    stack.strokes.vertical.append_range(next.strokes.vertical);
    used[i] = true;
    last = &next;
  }
  if (stack.strokes.vertical.empty()) stack.evidence = Evidence::rules;
  return stack;
}

}  // namespace

std::vector<Area> find_ruled_areas(const TablePage& page) {
  const std::vector<Frame> frames = find_frames(page.strokes, page.em);
  std::vector<bool> used(frames.size());
  std::vector<Area> areas;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (used[i]) continue;
    Area stack = stack_from(page, frames, i, used);
    if (stack.box.height() <= page.em) continue;
    Strokes all = strokes_in(page.strokes, stack.box, page.em);
    if (stack.evidence == Evidence::grid) {
      drop_loose(all.horizontal, std::move(stack.strokes.horizontal), page.em);
      drop_loose(all.vertical, std::move(stack.strokes.vertical), page.em);
    }
    areas.push_back({stack.box, stack.evidence, std::move(all)});
  }
  // The rules under a table's group headings make a narrower stack inside it.
  std::ranges::stable_sort(areas, std::greater{}, [](const Area& area) { return area.box.width(); });
  // A grid may still be a table where the stack that took it in is none, as on lined paper.
  for (const Frame& frame : frames) {
    if (is_whole_grid(frame)) areas.push_back({frame.box, Evidence::grid, frame.strokes});
  }
  return areas;
}

}  // namespace bifolio::layout::tables
