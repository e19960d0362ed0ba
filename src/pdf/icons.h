#pragma once

#include <cstdint>
#include <span>

#include "model/geometry.h"

namespace bifolio::pdf {

constexpr std::size_t kMostIcons = 1000;  // A page with more is a map or a plot.

// A small subpath, which may be a check box, a radio button, a tick or a part of one.
struct Icon {
  enum class Shape : std::uint8_t { square, circle, tick, other };

  Shape shape = Shape::other;
  Box box;
  int order = 0;
  bool solid = false;  // Filled, and not in the colour of the paper.
  bool blank = false;  // Filled in the colour of the paper.
};

bool has_icon_size(const Box& box);

// `points` are those of a subpath, with the control points of its curves.
bool is_circle(std::span<const Point> points, const Box& bounds);
bool is_square(std::span<const Point> points, const Box& bounds);
bool is_tick(std::span<const Point> points, const Box& bounds, bool filled);

}  // namespace bifolio::pdf
