// Producers draw the same line in many ways: as a stroke, as a thin filled rectangle, as a mitred polygon, or
// as the gap between two rectangles filled by the even-odd rule. All of them become rules here. Boxes, with
// square or rounded corners, become fills, and whatever else a path holds becomes one drawing.
#include "pdf/paths.h"

#include <cmath>
#include <ranges>

namespace bifolio::pdf {
namespace {

constexpr float kThickestRule = 3.1F;  // Points: the heaviest border in common use is 3.
constexpr float kHairline = 0.25F;     // How thick a stroke of width 0 counts as.
constexpr float kLevelDrift = 0.01F;   // A segment is level or upright if it drifts by this share,
constexpr float kLevelSlack = 0.3F;    // and this many points.
constexpr float kMostRounding = 0.3F;  // Of a box's outline, the share that may go to rounded corners.
constexpr float kLeastRuleAspect = 4;  // A thin shape with slanted ends is a rule if it is this much longer.
constexpr int kMostBoxVertices = 24;   // Four sides and four curves, with room to spare.
constexpr int kRecentPaints = 256;     // The shading that a white rule divides is painted close before it.
constexpr float kShortestSlash = 10;   // Points, across and down together.
constexpr float kTallestLetter = 60, kShortestLetter = 2;  // Points.

}  // namespace

struct PathReader::Subpath {
  std::span<const Vertex> vertices;
  Box box;
  float straight = 0;  // The length of its level and upright segments,
  float slanted = 0;   // of its other lines,
  float curved = 0;    // and of its curves.

  bool is_rectilinear() const {
    return slanted <= kLevelSlack && curved <= kMostRounding * (straight + curved);
  }

  // No other closed rectilinear outline keeps to the edges of its bounds.
  bool is_box() const {
    const auto on_edge = [&](const Vertex& v) {
      const auto [x, y] = v.point;
      return v.kind == pdfium::kSegmentCurve ||
             std::min({x - box.left, box.right - x, y - box.top, box.bottom - y}) <= kLevelSlack;
    };
    return vertices.size() >= 4 && vertices.size() <= kMostBoxVertices && is_rectilinear() &&
           std::ranges::all_of(vertices, on_edge);
  }

  bool is_slash() const { return vertices.size() == 2 && slanted >= kShortestSlash; }

  bool is_mitred_rule() const {
    const auto [thickness, length] = std::minmax({box.width(), box.height()});
    return is_rule(box) && length >= kLeastRuleAspect * kThickestRule &&
           length >= kLeastRuleAspect * thickness;
  }
};

namespace {

bool is_straight(Point a, Point b) {
  const auto [drift, length] = std::minmax({std::abs(a.x - b.x), std::abs(a.y - b.y)});
  return drift <= std::min(kLevelSlack, length / kLeastRuleAspect) + kLevelDrift * length;
}

}  // namespace

bool is_rule(const Box& box) { return std::min(box.width(), box.height()) <= kThickestRule; }

PathReader::Subpath PathReader::measure(std::span<const Vertex> vertices) {
  const Point start = vertices.front().point;
  Subpath subpath{vertices, {start.x, start.y, start.x, start.y}};
  for (const auto& [from, to] : std::views::pairwise(vertices)) {
    extend(subpath.box, to.point);
    const float length = std::abs(to.point.x - from.point.x) + std::abs(to.point.y - from.point.y);
    if (to.kind == pdfium::kSegmentCurve) {
      subpath.curved += length;
    } else {
      (is_straight(from.point, to.point) ? subpath.straight : subpath.slanted) += length;
    }
  }
  return subpath;
}

void PathReader::add(pdfium::Object* path, const Transform& to_display, const Box& clip, int order) {
  int fill_rule = 0, stroked = 0;
  FPDFPath_GetDrawMode(path, &fill_rule, &stroked);
  vertices_.clear();
  const int count = FPDFPath_CountSegments(path);
  for (int i = 0; i < count; ++i) {
    pdfium::Segment* segment = FPDFPath_GetPathSegment(path, i);
    const Point point = to_display(point_of(segment));
    if (!std::isfinite(point.x + point.y)) return;
    vertices_.push_back({point, FPDFPathSegment_GetType(segment)});
  }
  std::vector<Subpath> subpaths;
  const auto connected = [](const Vertex&, const Vertex& next) { return next.kind != pdfium::kSegmentMove; };
  for (const auto vertices : vertices_ | std::views::chunk_by(connected))
    if (vertices.size() > 1) subpaths.push_back(measure(vertices));

  clip_ = clip;
  drawing_ = {};
  const Ink inside = fill_rule ? fill_of(path) : Ink{.alpha = 0};
  if (inside.alpha > 0) fill(subpaths, inside, order);
  for (const Subpath& subpath : subpaths)
    if ((inside.alpha > 0 || stroked) && scene_.icons.size() <= kMostIcons && has_icon_size(subpath.box))
      add_icon(subpath, inside, order);
  if (const Ink ink = stroked ? stroke_of(path) : Ink{.alpha = 0}; ink.alpha > 0) {
    float width = 0;
    FPDFPageObj_GetStrokeWidth(path, &width);
    width *= std::sqrt(std::abs(to_display.a * to_display.d - to_display.b * to_display.c));
    width = width > kHairline && std::isfinite(width) ? width : kHairline;
    for (const Subpath& subpath : subpaths) {
      stroke(subpath, ink, width, order);
      if (subpath.is_slash() && width <= kThickestRule && scene_.slashes.size() <= kMostSlashes)
        scene_.slashes.push_back({{subpath.vertices[0].point, subpath.vertices[1].point},
                                  subpath.box.grown(width / 2, width / 2),
                                  order,
                                  path});
      if (width > kThickestRule)
        scene_.paints.push_back(
            {.box = subpath.box.grown(width / 2, width / 2), .order = order, .color = ink.color});
    }
  }
  if (const Box shown = intersect(drawing_, clip); !shown.empty()) scene_.drawings.push_back(shown);
}

void PathReader::add_icon(const Subpath& subpath, const Ink& fill, int order) {
  const std::vector points(std::from_range, subpath.vertices | std::views::transform(&Vertex::point));
  const bool filled = fill.alpha > 0, is_white = look_alike(fill.color, kWhite);
  Icon icon{.box = subpath.box, .order = order, .solid = filled && !is_white, .blank = filled && is_white};
  if (is_circle(points, icon.box)) {
    icon.shape = Icon::Shape::circle;
  } else if (is_square(points, icon.box)) {
    icon.shape = Icon::Shape::square;
  } else if (is_tick(points, icon.box, filled)) {
    icon.shape = Icon::Shape::tick;
  }
  if (clip_.contains(icon.box.center())) scene_.icons.push_back(icon);
}

void PathReader::fill(std::span<const Subpath> subpaths, const Ink& ink, int order) {
  // Among curved shapes, a rectangle is a part of the art, such as the letter l.
  if (!std::ranges::all_of(subpaths, [](const Subpath& s) { return s.is_box() || s.is_mitred_rule(); }))
    return fill_art(subpaths, ink, order);
  for (std::size_t i = 0; i < subpaths.size(); ++i) {
    const Box& box = subpaths[i].box;
    const Box& next = subpaths[std::min(i + 1, subpaths.size() - 1)].box;
    const Box outer = unite(box, next), inner = intersect(box, next);
    const bool is_frame = (outer == box || outer == next) && outer != inner && !is_rule(inner);
    if (!is_frame) {
      fill_box(box, ink, order);
      continue;
    }
    for (const Box& side : {Box{outer.left, outer.top, outer.right, inner.top},
                            Box{outer.left, inner.bottom, outer.right, outer.bottom},
                            Box{outer.left, outer.top, inner.left, outer.bottom},
                            Box{inner.right, outer.top, outer.right, outer.bottom}})
      if (!side.empty()) fill_box(side, ink, order);
    ++i;
  }
}

void PathReader::fill_box(const Box& box, const Ink& ink, int order) {
  const Box shown = intersect(box, clip_);
  if (is_rule(shown)) return add_rule(box, ink, order);
  scene_.fills.push_back({shown, ink.color});
  scene_.paints.push_back({Paint::Kind::rectangle, shown, order, ink.color, ink.alpha == 0xFF});
}

void PathReader::fill_art(std::span<const Subpath> subpaths, const Ink& ink, int order) {
  Box art;
  for (const Subpath& subpath : subpaths) {
    art = unite(art, subpath.box);
    const Box shown = intersect(subpath.box, clip_);
    if (shown.height() >= kShortestLetter && shown.height() <= kTallestLetter && !shown.empty())
      scene_.outlines.push_back({shown, static_cast<int>(subpath.vertices.size())});
  }
  if (!look_alike(ink.color, kWhite) || touches_color(art)) drawing_ = unite(drawing_, art);
  scene_.paints.push_back({.box = intersect(art, clip_), .order = order, .color = ink.color});
}

void PathReader::stroke(const Subpath& subpath, const Ink& ink, float width, int order) {
  const float half = width / 2;
  if (!subpath.is_rectilinear()) {
    drawing_ = unite(drawing_, subpath.box.grown(half, half));
    return;
  }
  for (const auto& [from, to] : std::views::pairwise(subpath.vertices)) {
    if (to.kind == pdfium::kSegmentCurve || from.point == to.point) continue;
    Box line{from.point.x, from.point.y, from.point.x, from.point.y};
    extend(line, to.point);
    line = line.width() >= line.height() ? line.grown(0, half) : line.grown(half, 0);
    if (width <= 2 * kThickestRule) {
      add_rule(line, ink, order);
    } else if (const Box shown = intersect(line, clip_); !shown.empty()) {
      scene_.fills.push_back({shown, ink.color});
    }
  }
}

void PathReader::add_rule(const Box& rule, const Ink& ink, int order) {
  const Box shown = intersect(rule, clip_);
  if (shown.width() < 0 || shown.height() < 0 || shown.width() + shown.height() == 0) return;
  if (ink.color != kWhite || touches_color(shown)) scene_.rules.push_back({shown, order, ink.color});
}

bool PathReader::touches_color(const Box& box) const {
  const Box reach = box.grown(1, 1);
  return std::ranges::any_of(
      scene_.paints | std::views::reverse | std::views::take(kRecentPaints), [&](const Paint& paint) {
        return !look_alike(paint.color, kWhite) && !intersect(paint.box, reach).empty();
      });
}

}  // namespace bifolio::pdf
