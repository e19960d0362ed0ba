#include "layout/tables/frames.h"

#include <algorithm>
#include <numeric>

namespace bifolio::layout::tables {
namespace {

// In ems.
constexpr float kTouch = 0.35F;  // Spans the spacing between the separate borders of HTML cells.
constexpr float kNarrowestColumn = 1;
constexpr float kShortestRule = 4;

// Of a frame: its longest strokes.
constexpr float kAcross = 0.9F, kDown = 0.3F;

// For each stroke, horizontal ones first, the lowest index among those that it is connected to.
std::vector<int> components(const Strokes& strokes, float reach) {
  const int horizontals = strokes.horizontal.size();
  std::vector<int> parent(horizontals + strokes.vertical.size());
  std::ranges::iota(parent, 0);
  const auto root = [&](int i) {
    while (parent[i] != i) i = parent[i] = parent[parent[i]];
    return i;
  };
  for (int index = horizontals; const Stroke& vertical : strokes.vertical) {
    for (const Stroke& horizontal : between(strokes.horizontal, vertical.from - reach, vertical.to + reach)) {
      if (vertical.at < horizontal.from - reach || vertical.at > horizontal.to + reach) continue;
      const int a = root(index), b = root(&horizontal - strokes.horizontal.data());
      parent[std::max(a, b)] = std::min(a, b);
    }
    ++index;
  }
  for (int& link : parent) link = root(link);
  return parent;
}

Box box_of_horizontal(const Stroke& stroke) { return {stroke.from, stroke.at, stroke.to, stroke.at}; }

}  // namespace

std::vector<Frame> find_frames(const Strokes& strokes, float em) {
  const std::vector<int> component = components(strokes, kTouch * em);
  std::vector<Frame> connected(component.size());
  auto owner = component.begin();
  for (const Stroke& stroke : strokes.horizontal) {
    Frame& frame = connected[*owner++];
    frame.strokes.horizontal.push_back(stroke);
    frame.box = unite(frame.box, box_of_horizontal(stroke));
  }
  for (const Stroke& stroke : strokes.vertical) {
    Frame& frame = connected[*owner++];
    frame.strokes.vertical.push_back(stroke);
    frame.box = unite(frame.box, {stroke.at, stroke.from, stroke.at, stroke.to});
  }

  std::vector<Frame> frames;
  for (Frame& frame : connected) {
    const Box inner = frame.box.grown(-kNarrowestColumn * em, 0);
    // The boxes around neighbouring links or fields touch too, but nothing runs across them all.
    const auto runs_across = [&](const Stroke& stroke) {
      return stroke.length() > kAcross * frame.box.width();
    };
    const auto runs_down = [&](const Stroke& stroke) { return stroke.length() > kDown * frame.box.height(); };
    if (!between(frame.strokes.vertical, inner.left, inner.right).empty() &&
        std::ranges::count_if(frame.strokes.horizontal, runs_across) >=
            (frame.strokes.horizontal.size() > 2 ? 2 : 1) &&
        std::ranges::any_of(frame.strokes.vertical, runs_down)) {
      frames.push_back(std::move(frame));
      continue;
    }
    for (const Stroke& stroke : frame.strokes.horizontal) {
      if (stroke.length() >= kShortestRule * em)
        frames.push_back({box_of_horizontal(stroke), {{stroke}, {}}});
    }
  }
  std::ranges::stable_sort(frames, {}, [](const Frame& frame) { return frame.box.top; });
  return frames;
}

}  // namespace bifolio::layout::tables
