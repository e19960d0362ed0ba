#pragma once

#include <span>
#include <vector>

#include "pdf/scene.h"

namespace bifolio::pdf {

// Whether a painted box is thin enough to be seen as a line.
bool is_rule(const Box& box);

inline void extend(Box& box, Point p) {
  box = {std::min(box.left, p.x), std::min(box.top, p.y), std::max(box.right, p.x),
         std::max(box.bottom, p.y)};
}

// Sorts paths into a scene's rules, fills and drawings.
class PathReader {
 public:
  explicit PathReader(Scene& scene) : scene_(scene) {}

  void add(pdfium::Object* path, const Transform& to_display, const Box& clip, int order);

 private:
  struct Vertex {
    Point point;
    int kind = 0;  // Of the segment that ends here.
  };
  struct Subpath;

  static Subpath measure(std::span<const Vertex> vertices);
  void add_icon(const Subpath& subpath, const Ink& fill, int order);
  void fill(std::span<const Subpath> subpaths, const Ink& ink, int order);
  void fill_box(const Box& box, const Ink& ink, int order);
  void fill_art(std::span<const Subpath> subpaths, const Ink& ink, int order);
  void stroke(const Subpath& subpath, const Ink& ink, float width, int order);
  void add_rule(const Box& rule, const Ink& ink, int order);
  bool touches_color(const Box& box) const;

  Scene& scene_;
  Box clip_;     // Of the path in hand.
  Box drawing_;  // Around those of its parts that are neither rules nor fills.
  std::vector<Vertex> vertices_;
};

}  // namespace bifolio::pdf
