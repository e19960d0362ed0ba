#include "layout/math/accents.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "layout/math/row.h"

namespace bifolio::layout {
namespace {

constexpr float kWide = 0.8f;  // Ems. A plain accent is half an em wide.
constexpr float kNarrowestWide = 0.53f;
// Ems from the axis of an accent down to that of its letter. Most accents share their letter's baseline.
constexpr float kLeastDrop = -0.2f, kMostDrop = 1.1f;

// How badly the atom suits the accent as its base.
float misfit(const Atom& accent, const Atom& atom) {
  const float drop = (atom.axis - accent.axis) / accent.size;
  if (drop < kLeastDrop || drop > kMostDrop || atom.size < kSmaller * accent.size) return INFINITY;
  const bool is_sign = atom.role != tex::Role::letter && atom.role != tex::Role::digit;
  return std::abs(atom.box.center().x - accent.box.center().x) + drop + is_sign * accent.size / 2;
}

// TeX keeps the wide forms in its font of big operators.
bool is_wide_form(const Atom& accent) {
  return accent.stretched && accent.box.width() > kNarrowestWide * accent.size;
}

}  // namespace

void attach_accents(Atoms& atoms) {
  Atoms accents = extract(atoms, [](const Atom& atom) { return atom.is_accent(); });
  std::ranges::sort(accents, std::greater{}, &Atom::axis);  // The lowest of a pile comes first.
  for (const Atom& accent : accents) {
    const auto nearest =
        std::ranges::min_element(atoms, {}, [&](const Atom& atom) { return misfit(accent, atom); });
    if (nearest == atoms.end() || misfit(accent, *nearest) > accent.size) continue;
    const bool wide = accent.box.width() > kWide * accent.size;
    const Atoms covered = extract(atoms, [&, base = nearest->box](const Atom& atom) {
      return atom.box == base || (wide && y_overlap(atom.box, base) > 0 &&
                                  x_overlap(atom.box, accent.box) > atom.box.width() / 2);
    });
    std::string command(tex::accent_command(accent.c));
    if ((covered.size() > 1 || is_wide_form(accent)) && (command == "\\hat" || command == "\\tilde"))
      command.insert(1, "wide");
    atoms.push_back(compound_of(covered, fmt::format("{}{{{}}}", command, write_row(covered))));
  }
}

}  // namespace bifolio::layout
