#include "pdf/icons.h"

#include <algorithm>
#include <cmath>

namespace bifolio::pdf {
namespace {

constexpr float kSmallestIcon = 2, kLargestIcon = 24;  // Points.
constexpr float kMostAspect = 2;

constexpr std::size_t kFewestCirclePoints = 12;            // Four curves,
constexpr float kLeastRadius = 0.93F, kMostRadius = 1.2F;  // whose control points lie outside it.

constexpr float kCornerSlack = 0.1F;  // Of a square's side.

// As shares of a tick's bounds.
constexpr float kFirstFoot = 0.15F, kLastFoot = 0.48F;  // From the left.
constexpr float kLongArmEnd = 0.7F;                     // From the left.
constexpr float kShortArmEnd = 0.25F;                   // From the top.
constexpr float kArmWidth = 0.3F;

float distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

float distance_to_segment(Point p, Point a, Point b) {
  const Point step{b.x - a.x, b.y - a.y};
  const float along = ((p.x - a.x) * step.x + (p.y - a.y) * step.y) / (step.x * step.x + step.y * step.y);
  const float t = std::clamp(along, 0.F, 1.F);
  return distance(p, {a.x + t * step.x, a.y + t * step.y});
}

}  // namespace

bool has_icon_size(const Box& box) {
  const auto [least, most] = std::minmax({box.width(), box.height()});
  return least >= kSmallestIcon && most <= kLargestIcon && most <= kMostAspect * least;
}

bool is_circle(std::span<const Point> points, const Box& bounds) {
  return points.size() >= kFewestCirclePoints && std::ranges::all_of(points, [&](Point point) {
           const float radius = distance(point, bounds.center()) / (bounds.width() / 2);
           return radius >= kLeastRadius && radius <= kMostRadius;
         });
}

// Its corners may be rounded.
bool is_square(std::span<const Point> points, const Box& bounds) {
  const float slack = kCornerSlack * bounds.width();
  const auto has_point_near = [&](Point corner) {
    return std::ranges::any_of(points, [&](Point point) { return distance(point, corner) < 2 * slack; });
  };
  const Box inside = bounds.grown(-slack, -slack);
  const auto cuts_across = [&](Point a, Point b) {
    return inside.contains(Point{(a.x + b.x) / 2, (a.y + b.y) / 2});
  };
  return std::ranges::all_of(corners(bounds), has_point_near) &&
         std::ranges::adjacent_find(points, cuts_across) == points.end();
}

// A short arm runs down to the foot, and a long one up to the right. An arrowhead's are equally long.
bool is_tick(std::span<const Point> points, const Box& bounds, bool filled) {
  const Point start = std::ranges::min(points, {}, &Point::x), foot = std::ranges::max(points, {}, &Point::y),
              end = std::ranges::min(points, {}, &Point::y);
  const auto across = [&](Point point) { return (point.x - bounds.left) / bounds.width(); };
  if (across(foot) < kFirstFoot || across(foot) > kLastFoot || across(end) < kLongArmEnd ||
      start.y < bounds.top + kShortArmEnd * bounds.height())
    return false;
  const float arm = kArmWidth * bounds.width();
  const auto is_on_arms = [&](Point point) {
    return std::min(distance_to_segment(point, start, foot), distance_to_segment(point, foot, end)) < arm;
  };
  // A triangle has the same three corners, but no notch between its arms.
  const auto is_notch = [&](Point point) {
    return std::abs(point.x - foot.x) < arm / 2 && foot.y - point.y > arm / 3;
  };
  const bool is_open = !filled && distance(points.front(), points.back()) > arm;
  return std::ranges::all_of(points, is_on_arms) && (is_open || std::ranges::any_of(points, is_notch));
}

}  // namespace bifolio::pdf
