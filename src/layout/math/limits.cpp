#include "layout/math/limits.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "layout/math/row.h"

namespace bifolio::layout {
namespace {

constexpr float kLimitClearance = 0.6f;  // Ems from an operator to its limit, at most.
constexpr float kLimitGap = 0.45f;       // Ems between the glyphs of a limit.
constexpr float kOffCentre = 0.2f;       // Ems by which a limit may stand out further on the right.
constexpr float kRelationHeight = 0.3f, kLabelClearance = 0.35f;  // Ems.

bool takes_limits(const Atom& atom) {
  return atom.kind == Atom::Kind::word || (atom.kind == Atom::Kind::glyph && atom.role == tex::Role::big);
}

bool is_centred_on(const Atoms& limit, const Atom& sign) {
  return limit.empty() ||
         std::abs(bounds_of(limit).center().x - sign.box.center().x) < kOffCentre * sign.size;
}

// "lim sup" and "arg max" are one operator, unless a limit is centred on the second word alone.
void join_operator_names(Atoms& atoms) {
  for (Atom& first : atoms) {
    if (first.kind != Atom::Kind::word || (first.text != "lim" && first.text != "arg")) continue;
    const auto second = std::ranges::find_if(atoms, [&](const Atom& atom) {
      return atom.kind == Atom::Kind::word && std::abs(atom.axis - first.axis) < first.size / 10 &&
             std::abs(atom.box.left - first.box.right) < kLimitGap * first.size &&
             (first.text == "lim" ? atom.text == "sup" || atom.text == "inf"
                                  : atom.text == "max" || atom.text == "min");
    });
    if (second == atoms.end()) continue;
    Atom whole = first;
    whole.text += (first.text == "lim" ? "" : "\\,") + second->text;
    whole.box.right = second->box.right;
    Atoms rest = atoms;
    const Atoms limit = take_limit(rest, whole, kBelow);
    if (first.text == "arg" && (limit.empty() || !is_centred_on(limit, whole))) continue;
    first = std::move(whole);
    second->text.clear();
  }
  std::erase_if(atoms, [](const Atom& atom) { return atom.kind == Atom::Kind::word && atom.text.empty(); });
}

// The arrow of a direct or an inverse limit is part of its name.
void join_limit_arrows(Atoms& atoms) {
  for (Atom& name : atoms) {
    if (name.kind != Atom::Kind::word || name.text != "lim") continue;
    const auto arrow = std::ranges::find_if(atoms, [&](const Atom& atom) {
      return atom.is_one_of(U"⟵⟶") && atom.axis > name.axis && atom.axis < name.axis + name.size &&
             std::abs(atom.box.left - name.box.left) < kOffCentre * name.size &&
             std::abs(atom.box.right - name.box.right) < kOffCentre * name.size;
    });
    if (arrow == atoms.end()) continue;
    name.text = arrow->is(U'⟵') ? "varprojlim" : "varinjlim";
    name.box.bottom = arrow->axis + kRelationHeight * name.size / 2;
    arrow->c = 0;
  }
  std::erase_if(atoms, [](const Atom& atom) { return atom.is(0); });
}

// What stands right on a relation, which is much lower than a letter.
Atoms take_label(Atoms& atoms, const Atom& relation, Side side) {
  Atom sign = relation;
  sign.box.top = sign.axis - kRelationHeight * sign.size / 2;
  sign.box.bottom = sign.axis + kRelationHeight * sign.size / 2;
  Atoms label = take_limit(atoms, sign, side);
  if (is_centred_on(label, sign) && distance(sign.box, bounds_of(label), side) < kLabelClearance * sign.size)
    return label;
  atoms.append_range(label);
  return {};
}

std::string write_labelled(const Atom& relation, const Atoms& above, const Atoms& below) {
  if (relation.is_one_of(U"⟶⟵"))
    return fmt::format("\\x{}arrow{}{{{}}}", relation.is(U'⟶') ? "right" : "left",
                       below.empty() ? "" : "[" + write_script(below) + "]", write_script(above));
  std::string tex = write_row({relation});
  if (!below.empty()) tex = fmt::format("\\underset{{{}}}{{{}}}", write_script(below), tex);
  return above.empty() ? tex : fmt::format("\\overset{{{}}}{{{}}}", write_script(above), tex);
}

void attach_labels(Atoms& atoms) {
  Atoms relations;
  std::ranges::copy_if(atoms, std::back_inserter(relations), [size = largest_size(atoms)](const Atom& atom) {
    return atom.kind == Atom::Kind::glyph && atom.role == tex::Role::relation && atom.size >= kSmaller * size;
  });
  for (const Atom& relation : relations) {
    const Atoms above = take_label(atoms, relation, kAbove), below = take_label(atoms, relation, kBelow);
    const auto whole = std::ranges::find(atoms, relation.box, &Atom::box);
    if ((above.empty() && below.empty()) || whole == atoms.end()) continue;
    *whole = compound_of({relation}, write_labelled(relation, above, below));
    whole->role = tex::Role::relation;
    whole->box = unite(whole->box, unite(bounds_of(below), bounds_of(above)));
  }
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
  join_operator_names(atoms);
  join_limit_arrows(atoms);
  Atoms signs;
  std::ranges::copy_if(atoms, std::back_inserter(signs), takes_limits);
  sort_by_x(signs);
  for (const Atom& sign : signs) {
    const auto is_sign = [&](const Atom& atom) { return atom.box == sign.box; };
    if (std::ranges::none_of(atoms, is_sign)) continue;  // It was itself part of a limit.
    const Atoms below = take_limit(atoms, sign, kBelow);
    const Atoms above = sign.kind == Atom::Kind::word ? Atoms{} : take_limit(atoms, sign, kAbove);
    if (below.empty() && above.empty()) continue;
    if (sign.is_prose() && !is_centred_on(below, sign)) {  // They are scripts in the next row.
      atoms.append_range(below);
      continue;
    }
    const std::string name = sign.is_prose() ? "\\operatorname*{" + sign.text + "}" : write_row({sign});
    Atom& whole = *std::ranges::find_if(atoms, is_sign);
    whole = compound_of({sign}, name + write_limit(below, '_') + write_limit(above, '^'));
    whole.role = tex::Role::big;
    whole.box = unite(whole.box, unite(bounds_of(below), bounds_of(above)));
  }
  attach_labels(atoms);
}

}  // namespace bifolio::layout
