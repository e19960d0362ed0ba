#include "layout/math/limits.h"

#include <algorithm>

#include <fmt/format.h>

#include "layout/math/row.h"

namespace bifolio::layout {
namespace {

constexpr float kLimitClearance = 0.6f;  // Ems from an operator to its limit, at most.
constexpr float kLimitGap = 0.45f;       // Ems between the glyphs of a limit.
constexpr float kOffCentre = 0.2f;       // Ems by which a limit may stand out further on the right.

bool takes_limits(const Atom& atom) {
  return atom.kind == Atom::Kind::word || (atom.kind == Atom::Kind::glyph && atom.role == tex::Role::big);
}

}  // namespace

float distance(const Box& from, const Box& box, Side side) {
  return side == kAbove ? from.top - box.bottom : box.top - from.bottom;
}

bool are_sign_and_limit(const Atom& a, const Atom& b) {
  const auto [limit, sign] = std::ranges::minmax(a, b, {}, &Atom::size);
  return takes_limits(sign) && limit.size < kSmaller * sign.size && x_overlap(a.box, b.box) > 0;
}

// A limit is centred on its operator, which tells where it ends when the next operator's limit follows.
Atoms take_limit(Atoms& atoms, const Atom& sign, Side side) {
  const auto is_beyond = [&](const Atom& atom) {
    return atom.size < kSmaller * sign.size && distance(sign.box, atom.box, side) > -atom.size / 3;
  };
  const float middle = sign.box.center().x;
  Box reached;
  for (const Atom& atom : atoms)
    if (is_beyond(atom) && distance(sign.box, atom.box, side) < kLimitClearance * sign.size &&
        x_overlap(atom.box, sign.box.grown(-sign.box.width() / 4, 0)) > 0)
      reached = unite(reached, atom.box);
  Atoms limit;
  while (!reached.empty()) {
    const float rightmost = 2 * middle - reached.left + kOffCentre * sign.size;
    Atoms more = extract(atoms, [&](const Atom& atom) {
      return is_beyond(atom) && atom.box.center().x < rightmost &&
             x_overlap(atom.box, reached) > -kLimitGap * sign.size &&
             y_overlap(atom.box, reached) > -atom.size / 4;
    });
    if (more.empty()) break;
    reached = unite(reached, bounds_of(more));
    limit.insert(limit.end(), more.begin(), more.end());
  }
  return limit;
}

std::string write_limit(const Atoms& limit, char mark) {
  if (limit.empty()) return {};
  std::string tex;
  const std::vector<Atoms> rows = split_rows(limit);
  for (const Atoms& row : rows) tex += (tex.empty() ? "" : " \\\\ ") + write_script(row);
  return rows.size() > 1 ? fmt::format("{}{{\\substack{{{}}}}}", mark, tex)
                         : fmt::format("{}{{{}}}", mark, tex);
}

void attach_limits(Atoms& atoms) {
  Atoms signs;
  std::ranges::copy_if(atoms, std::back_inserter(signs), takes_limits);
  sort_by_x(signs);
  for (const Atom& sign : signs) {
    const auto is_sign = [&](const Atom& atom) { return atom.box == sign.box; };
    if (std::ranges::none_of(atoms, is_sign)) continue;  // It was itself part of a limit.
    const Atoms below = take_limit(atoms, sign, kBelow);
    const Atoms above = sign.kind == Atom::Kind::word ? Atoms{} : take_limit(atoms, sign, kAbove);
    if (below.empty() && above.empty()) continue;
    const std::string name = sign.is_prose() ? "\\operatorname*{" + sign.text + "}" : write_row({sign});
    Atom& whole = *std::ranges::find_if(atoms, is_sign);
    whole = compound_of({sign}, name + write_limit(below, '_') + write_limit(above, '^'));
    whole.role = tex::Role::big;
    whole.box = unite(whole.box, unite(bounds_of(below), bounds_of(above)));
  }
}

}  // namespace bifolio::layout
