#include "layout/math/doubts.h"

#include <algorithm>
#include <cmath>

#include "layout/math/parse.h"
#include "layout/math/row.h"

namespace bifolio::layout {
namespace {

constexpr float kOffLevel = 0.45f;  // Ems. Type of full size that stands further off is in another row.
constexpr float kBracketWidth = 1;  // Ems.
constexpr int kStrokesOfRadical = 4;

int count_of(std::string_view tex, std::string_view command) {
  int count = 0;
  for (std::size_t at = 0; (at = tex.find(command, at)) != tex.npos; at += command.size()) ++count;
  return count;
}

bool has_stray_glyph(const Atoms& row) {
  const Level level = level_of(row);
  return std::ranges::any_of(row, [&](const Atom& atom) {
    return atom.size >= kSmaller * level.size && std::abs(atom.axis - level.axis) > kOffLevel * level.size;
  });
}

bool has_stray_strokes(const PageContent& page, const Box& box, float size, std::string_view tex) {
  if (page.rules.size() + page.drawings.size() > kMostRules) return false;
  const Box reach = box.grown(kBracketWidth * size, size / 2);
  const auto is_shape = [&](const Box& shape) { return reach.contains(shape) && shape.height() > size / 2; };
  const auto is_inner_bar = [&](const Box& bar) {
    return box.contains(bar.center()) && !is_brace_shank(bar, size);
  };
  const int roots = count_of(tex, "\\sqrt");
  return std::ranges::count_if(page.drawings, is_shape) + std::ranges::count_if(page.rules, is_shape) >
             kStrokesOfRadical * roots ||
         std::ranges::count_if(bars_in(page, box, size), is_inner_bar) >
             roots + count_of(tex, "frac{") + count_of(tex, "line{");
}

}  // namespace

bool is_doubtful(const PageContent& page, std::span<const Atoms> rows, std::string_view tex) {
  Box box;
  float size = 0;
  for (const Atoms& row : rows) {
    box = unite(box, bounds_of(row));
    size = std::max(size, largest_size(row));
  }
  const bool has_loose_script = tex.contains("^{{}") || tex.contains("_{{}");
  return has_loose_script || std::ranges::any_of(rows, has_stray_glyph) ||
         has_stray_strokes(page, box, size, tex);
}

}  // namespace bifolio::layout
