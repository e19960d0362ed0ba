// The structures that a horizontal rule holds together. Each function replaces their parts with compound
// atoms.
#pragma once

#include "layout/math/atom.h"

namespace bifolio::layout {

// Fractions, roots, and lines over or under. `bars` are the horizontal rules among the atoms.
void resolve_bars(Atoms& atoms, std::vector<Box> bars);

// Braces over or under, with their labels. Each brace is two thick rules and the glyphs of its tips.
void attach_braces(Atoms& atoms, std::vector<Box> shanks);

}  // namespace bifolio::layout
