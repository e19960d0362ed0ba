#include "layout/math/parse.h"

#include <algorithm>
#include <cmath>

#include "layout/math/accents.h"
#include "layout/math/bars.h"
#include "layout/math/fences.h"
#include "layout/math/limits.h"

namespace bifolio::layout {
namespace {

constexpr float kThickestBar = 0.15f;  // Ems.
constexpr float kThinnestShank = 0.1f;
constexpr float kBarOverhang = 0.35f;   // Ems, beyond the glyphs of the formula.
constexpr float kRadicalWidth = 1.5f;   // Ems, at most.
constexpr std::size_t kMostBars = 100;  // In one formula.

// What a shape covers if it is a whole radical, as web pages draw them: all but a strip at its left.
Box radicand_of(const Box& shape, const Atoms& atoms, float size) {
  Box under;
  for (const Atom& atom : atoms)
    if (shape.contains(Point{atom.box.center().x, atom.axis}) && !atom.is(U'√') &&
        atom.box.left > shape.left + atom.size * kRadicalWidth / 3)
      under = unite(under, atom.box);
  const float sign_width = under.left - shape.left;
  return sign_width <= kRadicalWidth * size && shape.right - under.right <= sign_width / 2 ? under : Box{};
}

// Adds a sign, and a bar if need be, for each radical that is no glyph. Equation editors draw one in strokes,
// the last of which rises to its bar.
void add_drawn_radicals(const PageContent& page, Atoms& atoms, std::vector<Box>& bars) {
  if (page.drawings.size() > kMostRules) return;
  const float size = largest_size(atoms);
  const Box reach = bounds_of(atoms).grown(kRadicalWidth * size, size);
  for (const Box& shape : page.drawings) {
    if (!reach.contains(shape) || shape.height() < size / 2 || bars.size() >= kMostBars ||
        atoms.size() > kMostAtoms)
      continue;
    const Box under = radicand_of(shape, atoms, size);
    const Point corner{under.empty() ? shape.right : under.left, shape.top};
    const auto starts_there = [&](const Box& bar) {
      return std::hypot(bar.left - corner.x, bar.top - corner.y) < size / 4;
    };
    const auto ends_there = [&](const Atom& atom) {
      return atom.is(U'√') && starts_there({atom.box.right, atom.box.top});
    };
    const bool has_bar = std::ranges::any_of(bars, starts_there);
    if ((under.empty() && !has_bar) || std::ranges::any_of(atoms, ends_there)) continue;
    if (!has_bar) bars.push_back({corner.x, corner.y, shape.right, corner.y + kThinnestShank * size / 2});
    atoms.push_back({.role = tex::Role::symbol,
                     .c = U'√',
                     .box = {std::min(shape.left, corner.x - size / 2), corner.y, corner.x, shape.bottom},
                     .axis = shape.center().y,
                     .size = size});
  }
}

}  // namespace

std::vector<Box> bars_in(const PageContent& page, const Box& area, float size) {
  std::vector<Box> bars;
  if (page.rules.size() > kMostRules) return bars;
  const Box reach = area.grown(kBarOverhang * size, kBarOverhang * size);
  for (const Box& rule : page.rules)
    if (reach.contains(rule) && rule.height() < kThickestBar * size && rule.width() > rule.height() &&
        bars.size() < kMostBars)
      bars.push_back(rule);
  return bars;
}

bool is_brace_shank(const Box& bar, float size) { return bar.height() > kThinnestShank * size; }

Atoms parse_formula(const PageContent& page, Atoms atoms) {
  std::vector<Box> bars = bars_in(page, bounds_of(atoms), largest_size(atoms));
  const std::size_t glyphs = atoms.size();
  add_drawn_radicals(page, atoms, bars);
  if (atoms.size() > glyphs)  // The formula has grown, perhaps under the end of another bar.
    for (const Box& bar : bars_in(page, bounds_of(atoms), largest_size(atoms)))
      if (!std::ranges::contains(bars, bar)) bars.push_back(bar);
  join_bracket_pieces(atoms);
  join_dots(atoms);
  join_arrows(atoms);
  attach_accents(atoms);
  const float size = largest_size(atoms);
  const auto thick =
      std::ranges::stable_partition(bars, [&](const Box& bar) { return !is_brace_shank(bar, size); });
  resolve_bars(atoms, {bars.begin(), thick.begin()});
  attach_braces(atoms, {thick.begin(), thick.end()});
  attach_limits(atoms);
  resolve_fences(atoms);
  return atoms;
}

}  // namespace bifolio::layout
