// Letters that were converted to outlines are still drawn one after another along their line. Markers,
// hatching and the parts of a map do not line up like that, or are all the same shape.
#include "pdf/drawn_letters.h"

#include <algorithm>
#include <set>

namespace bifolio::pdf {
namespace {

constexpr float kWidestLetter = 3, kWidestGap = 1.2F;  // In line heights.
constexpr int kLeastShapes = 4;                        // Different ones, in a line.
// Outlines in a line beside text, which is more than a logo has, and on a page with no text.
constexpr int kLongLine = 24, kLeastAlone = 8;

struct Row {
  Box box;
  int outlines = 0;
  std::set<int> shapes;
};

bool extends(const Row& row, const Box& next) {
  const float height = std::max(row.box.height(), next.height());
  return y_overlap(row.box, next) > -height / 4 && unite(row.box, next).height() < 1.6F * height &&
         next.left > row.box.left - height && next.left < row.box.right + kWidestGap * height &&
         next.width() < kWidestLetter * height;
}

}  // namespace

std::vector<Unread> find_drawn_letters(std::span<const Outline> outlines, bool page_has_text) {
  if (std::ssize(outlines) < (page_has_text ? kLongLine : kLeastAlone)) return {};
  std::vector<Row> rows;
  for (const Outline& outline : outlines) {
    if (rows.empty() || !extends(rows.back(), outline.box)) rows.emplace_back();
    rows.back().box = unite(rows.back().box, outline.box);
    rows.back().shapes.insert(outline.segments);
    ++rows.back().outlines;
  }
  std::erase_if(rows, [](const Row& row) {
    return std::ssize(row.shapes) < kLeastShapes || row.box.width() < 2 * row.box.height() ||
           row.box.width() * 8 < row.outlines * row.box.height();
  });
  int evidence = 0;
  for (const Row& row : rows)
    if (row.outlines >= kLongLine || !page_has_text) evidence += row.outlines;
  if (evidence < (page_has_text ? kLongLine : kLeastAlone)) return {};

  // Short words and numbers between the lines are read with them.
  Box all;
  for (const Row& row : rows) all = unite(all, row.box.grown(row.box.height(), row.box.height() / 2));
  if (!page_has_text)
    for (const Outline& outline : outlines) all = unite(all, outline.box);
  return {{Unread::Cause::drawn_letters, all}};
}

}  // namespace bifolio::pdf
