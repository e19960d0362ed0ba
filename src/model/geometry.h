// One frame everywhere: the origin is the top left of the displayed page, and y grows downward.
#pragma once

#include <algorithm>
#include <array>

namespace bifolio {

struct Point {
  float x = 0, y = 0;

  bool operator==(const Point&) const = default;
};

struct Box {
  float left = 0, top = 0, right = 0, bottom = 0;

  float width() const { return right - left; }
  float height() const { return bottom - top; }
  float area() const { return empty() ? 0 : width() * height(); }
  bool empty() const { return right <= left || bottom <= top; }
  Point center() const { return {(left + right) / 2, (top + bottom) / 2}; }
  bool contains(Point p) const { return p.x >= left && p.x <= right && p.y >= top && p.y <= bottom; }
  bool contains(const Box& b) const {
    return b.left >= left && b.right <= right && b.top >= top && b.bottom <= bottom;
  }
  Box grown(float dx, float dy) const { return {left - dx, top - dy, right + dx, bottom + dy}; }
  Box scaled(float factor) const { return {left * factor, top * factor, right * factor, bottom * factor}; }

  bool operator==(const Box&) const = default;
};

// The smallest box around both. A default Box counts as nothing, so a union can start from one.
inline Box unite(const Box& a, const Box& b) {
  if (a == Box{}) return b;
  if (b == Box{}) return a;
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

inline Box intersect(const Box& a, const Box& b) {
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
          std::min(a.bottom, b.bottom)};
}

// The length that two boxes share along one axis; negative by the size of the gap when they share none.
inline float x_overlap(const Box& a, const Box& b) { return intersect(a, b).width(); }
inline float y_overlap(const Box& a, const Box& b) { return intersect(a, b).height(); }

inline float share_inside(const Box& part, const Box& whole) {
  return part.empty() ? whole.contains(part.center()) : intersect(part, whole).area() / part.area();
}

// Corners clockwise from the top left of the text, which may lie at any angle.
using Quad = std::array<Point, 4>;

inline Quad corners(const Box& b) {
  return {{{b.left, b.top}, {b.right, b.top}, {b.right, b.bottom}, {b.left, b.bottom}}};
}

inline Box bounds(const Quad& q) {
  return {std::min({q[0].x, q[1].x, q[2].x, q[3].x}), std::min({q[0].y, q[1].y, q[2].y, q[3].y}),
          std::max({q[0].x, q[1].x, q[2].x, q[3].x}), std::max({q[0].y, q[1].y, q[2].y, q[3].y})};
}

// An affine map, in PDF's order: (x, y) goes to (a x + c y + e, b x + d y + f).
struct Transform {
  float a = 1, b = 0, c = 0, d = 1, e = 0, f = 0;

  Point operator()(Point p) const { return {a * p.x + c * p.y + e, b * p.x + d * p.y + f}; }
  Quad operator()(const Quad& q) const {
    return {(*this)(q[0]), (*this)(q[1]), (*this)(q[2]), (*this)(q[3])};
  }
  Box operator()(const Box& box) const { return bounds((*this)(corners(box))); }

  Transform then(const Transform& t) const {
    return {a * t.a + b * t.c, a * t.b + b * t.d,       c * t.a + d * t.c,
            c * t.b + d * t.d, e * t.a + f * t.c + t.e, e * t.b + f * t.d + t.f};
  }
  Transform inverse() const {
    const float det = a * d - b * c;
    return {d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det};
  }

  bool operator==(const Transform&) const = default;
};

}  // namespace bifolio
