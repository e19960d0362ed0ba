// Height is judged on the axis, not the baseline: a small fraction and a tall bracket are centred on the axis
// of their row, while a script is always well off it.
#include "layout/math/row.h"

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include "layout/math/spelling.h"
#include "model/limits.h"

namespace bifolio::layout {
namespace {

using tex::Role;

constexpr float kOnAxis = 0.13f;     // Ems. The least drop of a subscript is about 0.2.
constexpr float kClearlyOff = 0.3f;  // Ems. Marks a script even where type cannot get any smaller.
constexpr float kLetterOff = 0.16f;  // The same for a letter or a digit, whose baseline is exact.
constexpr float kRowPitch = 0.75f;   // Ems between the axes of two rows, at least.
constexpr float kQuad = 0.85f;       // Ems. Wider than any space that TeX adds by itself.
constexpr float kTwoQuads = 1.85f;
constexpr float kWordSpace = 0.2f;
constexpr float kOperatorRoom = 0.1f;  // Ems, where a tight line has shrunk it.

bool is_script(const Atom& atom, const Level& level) {
  const float off = std::abs(atom.axis - level.axis) / level.size;
  if (atom.size < kSmaller * level.size) return off > kOnAxis;
  if (atom.kind == Atom::Kind::glyph && (atom.role == Role::letter || atom.role == Role::digit))
    return off > kLetterOff;
  return off > kClearlyOff && atom.role != Role::big && atom.role != Role::open && atom.role != Role::close &&
         atom.role != Role::fence;
}

std::string write(std::span<Atom> atoms, int depth);

// A script of a script may come back to the row's axis, so it goes with the nearest larger script.
std::string write_scripts(std::span<Atom> scripts, const Level& level, int depth) {
  const float largest = std::ranges::max(scripts, {}, &Atom::size).size;
  Atoms upper, lower;
  float last_upper = INFINITY, last_lower = INFINITY;
  for (Atom& atom : scripts) {
    const bool first_order = atom.size >= kSmaller * largest || (upper.empty() && lower.empty());
    const bool nearer_upper = std::abs(atom.axis - last_upper) < std::abs(atom.axis - last_lower);
    const bool far =
        std::min(std::abs(atom.axis - last_upper), std::abs(atom.axis - last_lower)) > largest / 2;
    const bool raised = first_order || far ? atom.axis < level.axis : nearer_upper;
    if (first_order) (raised ? last_upper : last_lower) = atom.axis;
    (raised ? upper : lower).push_back(std::move(atom));
  }
  const bool primes = std::ranges::all_of(upper, [](const Atom& atom) { return atom.is_one_of(U"′″‴’'"); });
  for (Atom& atom : upper)
    if (!primes && atom.is(U'′')) atom = compound_of({atom}, "\\prime");
  const std::string above = write(upper, depth + 1), below = write(lower, depth + 1);
  return (primes ? above : "") + (below.empty() ? "" : "_{" + below + "}") +
         (primes ? "" : "^{" + above + "}");
}

// The indices of a tensor stand one after the other, where any others stand over each other. This is where
// the first of them that begins a new place is.
auto end_of_place(std::span<Atom> scripts, const Level& level, float base_right) {
  const bool raised = scripts[0].axis < level.axis;
  float right = scripts[0].box.right;
  auto at = scripts.begin() + 1;
  for (; at != scripts.end(); right = std::max(right, at++->box.right))
    if ((at->axis < level.axis) != raised && at->size >= kSmaller * scripts[0].size) break;
  const bool staggered = at != scripts.end() && at->box.left > right - level.size / 50 &&
                         at->box.left > base_right + kWordSpace * level.size;
  return staggered ? at : scripts.end();
}

// A sign after another sign or an opening bracket belongs to what follows it, as in "(-1)".
bool is_infix(const Atom& atom, const Atom* before) {
  if (!before || !atom.is_operator()) return false;
  return atom.role == Role::relation || before->role == Role::letter || before->role == Role::digit ||
         before->role == Role::close || before->role == Role::symbol || before->role == Role::fence;
}

bool are_set_close(const Atom& before, const Atom& atom) {
  return before.role == Role::open || atom.role == Role::close || atom.role == Role::punctuation ||
         (atom.role == Role::relation && before.role == Role::relation);
}

// Whether the atom has the room of an operator on both sides, which none of its neighbours accounts for.
bool is_between_operands(const Atom& before, std::span<const Atom> atoms, float gap, int depth) {
  if (atoms.size() < 2 || before.is_operator() || before.role == Role::punctuation ||
      before.role == Role::big)
    return false;
  const Atom &atom = atoms[0], &next = atoms[1];
  if (atom.is(U'\\'))
    return depth > 0 || std::max(gap, (next.box.left - atom.box.right) / atom.size) > kOperatorRoom;
  return gap > kWordSpace && next.box.left - atom.box.right > kWordSpace * atom.size && !next.is_operator() &&
         next.role != Role::big;
}

std::string write(std::span<Atom> atoms, int depth) {
  std::string tex;
  if (atoms.empty()) return tex;
  Level level{atoms[0].axis, atoms[0].size};
  if (depth == 0 || atoms[0].size < kSmaller * std::ranges::max(atoms, {}, &Atom::size).size)
    level = level_of(Atoms(atoms.begin(), atoms.end()));
  const auto scripted = [&](const Atom& atom) { return depth < limits::kNesting && is_script(atom, level); };

  const Atom* before = nullptr;
  bool pad = false;  // Spaces around operators mean nothing to TeX, and much to a reader.
  float right = atoms[0].box.left;
  for (auto at = atoms.begin(); at != atoms.end();) {
    if (scripted(*at)) {
      const auto in_script = [&](const Atom& atom) {
        return scripted(atom) || (atom.size < kSmaller * at->size && at->size < kSmaller * level.size);
      };
      auto end = std::find_if_not(at + 1, atoms.end(), in_script);
      if (before && before->role != Role::big) end = end_of_place({at, end}, level, right);
      const bool detached = !before || at->box.left - right > kWordSpace * level.size * 2;
      if ((detached && !(before && before->role == Role::big)) || (before && before != &at[-1])) tex += "{}";
      for (const Atom& script : std::span(at, end)) right = std::max(right, script.box.right);
      tex += write_scripts({at, end}, level, depth);
      at = end;
      continue;
    }
    const float gap = (at->box.left - right) / level.size;
    const bool between_operands =
        before && at->is_one_of(U"\\|∣‖∥") && is_between_operands(*before, {at, atoms.end()}, gap, depth);
    const bool infix = between_operands || (is_infix(*at, before) && !is_hyphen({at, atoms.end()}));
    if (before && gap > kQuad && !infix && at->role != Role::punctuation && !before->is_operator())
      tex += gap > kTwoQuads ? " \\qquad " : " \\quad ";
    else if (depth == 0 && (pad || infix) && !are_set_close(*before, *at))
      tex += ' ';
    const auto end = std::find_if(at + 1, atoms.end(), scripted);
    const Spelled spelled = spell(
        {at, end},
        {.after_space = before && gap > (at->spaced ? kWordSpace / 2 : kWordSpace) && gap <= kQuad && !pad,
         .between_operands = between_operands,
         .is_script = depth > 0,
         .has_script = end != atoms.end()});
    tex::append(tex, spelled.tex);
    at += spelled.atoms;
    before = &at[-1];
    right = before->box.right;
    pad = infix || before->role == Role::relation || before->is_one_of(U",;") || before->role == Role::big;
  }
  return tex;
}

}  // namespace

std::string write_row(Atoms atoms) {
  sort_by_x(atoms);
  return write(atoms, 0);
}

std::string write_script(Atoms atoms) {
  sort_by_x(atoms);
  return write(atoms, 1);
}

Atoms::const_iterator first_relation(const Atoms& row) {
  return std::ranges::find_if(row, [size = largest_size(row), depth = 0](const Atom& atom) mutable {
    depth += (atom.role == Role::open) - (atom.role == Role::close);
    return depth <= 0 && atom.role == Role::relation && atom.size >= kSmaller * size;
  });
}

std::string write_rows(std::span<const Atoms> rows, bool flush_left) {
  if (rows.size() == 1) return write_row(rows[0]);
  std::string tex;
  for (const Atoms& row : rows) {
    const auto relation = first_relation(row);
    const auto split = flush_left || relation == row.end() || row[0].is_operator() ? row.begin() : relation;
    if (!tex.empty()) tex += " \\\\ ";
    if (split != row.begin()) tex += write_row({row.begin(), split}) + ' ';
    tex += (row[0].role == Role::binary && &row != rows.data() ? "&\\quad " : "&") +
           write_row({split, row.end()});
  }
  return fmt::format("\\begin{{aligned}} {} \\end{{aligned}}", tex);
}

Level level_of(const Atoms& row) {
  const float size = largest_size(row);
  std::vector<float> axes;
  for (const Atom& atom : row)
    if (atom.size >= kSmaller * size) axes.push_back(atom.axis);
  if (axes.empty()) return {};
  std::ranges::sort(axes);
  return {axes[axes.size() / 2], size};
}

Atom compound_of(const Atoms& parts, std::string tex) {
  const Level level = level_of(parts);
  return {.kind = Atom::Kind::compound,
          .text = std::move(tex),
          .box = bounds_of(parts),
          .axis = level.axis,
          .size = level.size};
}

std::vector<Atoms> split_rows(Atoms atoms) {
  const float size = largest_size(atoms);
  Atoms scripts = extract(atoms, [&](const Atom& atom) { return atom.size < kSmaller * size; });
  std::ranges::stable_sort(atoms, {}, &Atom::axis);
  std::vector<Atoms> rows;
  for (Atom& atom : atoms) {
    if (rows.empty() || atom.axis - rows.back().back().axis > kRowPitch * size) rows.emplace_back();
    rows.back().push_back(std::move(atom));
  }
  if (rows.empty()) return rows;
  std::vector<float> axes;
  axes.reserve(rows.size());
  for (const Atoms& row : rows) axes.push_back(level_of(row).axis);
  for (Atom& script : scripts) {
    const auto nearest =
        std::ranges::min_element(axes, {}, [&](float axis) { return std::abs(axis - script.axis); });
    rows[nearest - axes.begin()].push_back(std::move(script));
  }
  for (Atoms& row : rows) sort_by_x(row);
  return rows;
}

}  // namespace bifolio::layout
