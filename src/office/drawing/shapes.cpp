// Shapes are stored in the order in which they were added. That is often the order to read them in, and it is
// the only evidence of whether a grid of boxes runs by rows or by columns. So it is kept, except that no
// shape is read before one that stands right above it or right to its left. A group is read as one shape,
// and so is a heading with the text under it.
#include "office/drawing/shapes.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "model/unicode.h"
#include "office/drawing/graphic.h"
#include "office/drawing/text_body.h"
#include "office/running_heads.h"

namespace bifolio::office {
namespace {

constexpr std::size_t kMostOrdered = 1000;   // Ordering compares every pair. More shapes are a drawing.
constexpr std::size_t kLongestHeading = 60;  // Bytes.
constexpr float kSameColumn = 0.7F;          // Of the wider box.

struct Shape {
  Box box;
  Pieces pieces;
  int rank = 0;  // Titles come first and footers last, wherever they stand.
};

Box rectangle(Node corner, Node size) {
  const float left = points(corner, "x"), top = points(corner, "y");
  return {left, top, left + points(size, "cx"), top + points(size, "cy")};
}

// Flips and turns a shape about its centre.
Transform orientation_of(Node transform) {
  constexpr float kUnitsPerHalfTurn = 180 * 60'000;
  const Point centre = rectangle(transform["off"], transform["ext"]).center();
  const float angle = transform.integer("rot").value_or(0) / kUnitsPerHalfTurn * std::numbers::pi_v<float>;
  const auto sign = [&](const char* flip) { return transform.flag(flip).value_or(false) ? -1.F : 1.F; };
  return Transform{.e = -centre.x, .f = -centre.y}
      .then({.a = sign("flipH"), .d = sign("flipV")})
      .then({std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle), centre.x, centre.y});
}

// A group has its own coordinates, which it stretches to fill its frame.
Transform group_transform(Node transform) {
  const Box outer = rectangle(transform["off"], transform["ext"]);
  const Box inner = rectangle(transform["chOff"], transform["chExt"]);
  if (outer.empty() || inner.empty()) return {};
  return Transform{.e = -inner.left, .f = -inner.top}
      .then({.a = outer.width() / inner.width(),
             .d = outer.height() / inner.height(),
             .e = outer.left,
             .f = outer.top})
      .then(orientation_of(transform));
}

// Boxes are often larger than their text, so neighbours may overlap a little, but never by half.
bool precedes(const Shape& a, const Shape& b) {
  if (a.rank != b.rank) return a.rank < b.rank;
  const bool same_column = x_overlap(a.box, b.box) > std::min(a.box.width(), b.box.width()) / 2;
  const bool same_row = y_overlap(a.box, b.box) > std::min(a.box.height(), b.box.height()) / 2;
  if (same_column == same_row) return false;
  return same_column ? a.box.top < b.box.top : a.box.left < b.box.left;
}

std::size_t length_of(const Shape& shape) {
  std::size_t length = 0;
  for (const Piece& piece : shape.pieces) length += piece.block.text.plain.size();
  return length;
}

// A few words, close above a longer text in a box of about their width.
bool heads(const Shape& heading, const Shape& text) {
  const Box &top = heading.box, &bottom = text.box;
  return heading.rank == 0 && text.rank == 0 && heading.pieces.size() == 1 && bottom.top > top.center().y &&
         bottom.top - top.bottom < top.height() && bottom.height() > top.height() &&
         x_overlap(top, bottom) > kSameColumn * std::max(top.width(), bottom.width()) &&
         length_of(heading) > 0 && length_of(heading) <= kLongestHeading &&
         length_of(text) > 2 * length_of(heading);
}

void join_headings(std::vector<Shape>& shapes) {
  for (Shape& heading : shapes) {
    const auto text = std::ranges::find_if(shapes, [&](const Shape& shape) { return heads(heading, shape); });
    if (text == shapes.end()) continue;
    heading.box = unite(heading.box, text->box);
    append(heading.pieces, std::exchange(*text, {}).pieces);
  }
  std::erase_if(shapes, [](const Shape& shape) { return shape.pieces.empty(); });
}

Pieces in_reading_order(std::vector<Shape> shapes) {
  Pieces pieces;
  if (shapes.size() > kMostOrdered) {
    for (Shape& shape : shapes) append(pieces, std::move(shape.pieces));
    return pieces;
  }
  join_headings(shapes);
  std::vector<std::size_t> ahead(shapes.size());
  for (std::size_t i = 0; i < shapes.size(); ++i)
    ahead[i] = std::ranges::count_if(shapes, [&](const Shape& other) { return precedes(other, shapes[i]); });
  while (!shapes.empty()) {
    const auto index = std::ranges::min_element(ahead) - ahead.begin();
    for (std::size_t i = 0; i < shapes.size(); ++i) ahead[i] -= precedes(shapes[index], shapes[i]);
    append(pieces, std::move(shapes[index].pieces));
    shapes.erase(shapes.begin() + index);
    ahead.erase(ahead.begin() + index);
  }
  return pieces;
}

// The text without the slide's number.
Text wording_of(Node body, Canvas canvas, const Inheritance& inherited) {
  canvas.masks_page_numbers = true;
  return without_page_numbers(read_lines(body, canvas, inherited.list_styles));
}

Shape read_text(Node node, const Canvas& canvas, const Inheritance& inherited) {
  const Node body = node["txBody"];
  const std::string_view role = placeholder_of(node).token("type");
  const auto shape_of = [&](BlockKind kind, Text text) {
    if (text.empty()) return Shape();
    Piece piece = canvas.draft.piece(kind, std::move(text));
    if (kind == BlockKind::heading) make_heading(piece.block, 1);
    return Shape{.pieces = {std::move(piece)}, .rank = kind == BlockKind::heading ? -1 : 1};
  };
  if (canvas.is_template) return shape_of(BlockKind::footer, wording_of(body, canvas, inherited));
  if (role == "title" || role == "ctrTitle")
    return shape_of(BlockKind::heading, read_lines(body, canvas, inherited.list_styles));
  const bool is_footer = role == "ftr" || role == "dt" || role == "hdr" || role == "sldNum";
  if (is_footer || body.find("fld")) {
    Text wording = wording_of(body, canvas, inherited);
    const bool is_typed_number = role == "sldNum" && std::ranges::all_of(wording.plain, is_digit);
    if (wording.empty() || is_typed_number) return shape_of(BlockKind::page_number, read_lines(body, canvas));
    if (is_footer) return shape_of(BlockKind::footer, std::move(wording));
  }
  return {.pieces = read_text_body(body, canvas, inherited.list_styles)};
}

Pieces read_group(Node group, const Canvas& canvas, const Transform& to_page);

Shape read_shape(Node node, const Canvas& canvas, const Transform& to_page) {
  if (node.name() == "grpSp") {
    Shape group{.pieces = read_group(node, canvas, group_transform(node["grpSpPr"]["xfrm"]).then(to_page))};
    for (const Piece& piece : group.pieces) group.box = unite(group.box, piece.block.box);
    return group;
  }
  const Node placeholder = placeholder_of(node);
  if (placeholder && canvas.is_template) return {};
  const Inheritance inherited = placeholder && canvas.inherit ? canvas.inherit(placeholder) : Inheritance();
  const Node transform = node["spPr"]["xfrm"].otherwise(node["xfrm"]).otherwise(inherited.transform);
  Box box = orientation_of(transform).then(to_page)(rectangle(transform["off"], transform["ext"]));
  if (!std::isfinite(box.width() + box.height())) box = {};
  Frame frame = frame_of({}, node.first()["cNvPr"]);
  frame.width = box.width();
  frame.height = box.height();

  Shape shape;
  if (node.name() == "sp") shape = read_text(node, canvas, inherited);
  if (node.name() == "graphicFrame")
    shape.pieces = read_graphic(node["graphic"]["graphicData"], frame, canvas);
  if (const Node blip = node["blipFill"].otherwise(node["spPr"]["blipFill"])["blip"])
    append(shape.pieces, read_picture(blip, frame, canvas));
  shape.box = box;
  for (Piece& piece : shape.pieces) piece.block.box = box;
  return shape;
}

bool is_off_slide(const Box& box, const Box& slide) {
  return !slide.empty() && !box.empty() && intersect(box, slide).empty();
}

Pieces read_group(Node group, const Canvas& canvas, const Transform& to_page) {
  std::vector<Shape> shapes;
  for (const Node node : group.children()) {
    Shape shape = read_shape(node, canvas, to_page);
    if (shape.pieces.empty()) continue;
    if (node.first()["cNvPr"].flag("hidden").value_or(false) || is_off_slide(shape.box, canvas.slide))
      leave_out_hidden(std::move(shape.pieces), canvas.draft);
    else
      shapes.push_back(std::move(shape));
  }
  return in_reading_order(std::move(shapes));
}

}  // namespace

Pieces read_shapes(Node group, const Canvas& canvas) {
  Pieces pieces = read_group(group, canvas, {});
  for (Piece& piece : pieces) {
    const Box shown = intersect(piece.block.box, canvas.slide);
    piece.block.box = shown.empty() ? Box{} : shown;
  }
  return pieces;
}

Node placeholder_of(Node shape) { return shape.first()["nvPr"]["ph"]; }

}  // namespace bifolio::office
