// The structures that put one thing above another. Each function replaces their parts with compound atoms.
#pragma once

#include "layout/math/atom.h"

namespace bifolio::layout {

void attach_accents(Atoms& atoms);

// Fractions, roots, and lines over or under. `bars` are the horizontal rules among the atoms.
void resolve_bars(Atoms& atoms, std::vector<Box> bars);

// Braces over or under, with their labels. Each brace is two thick rules and the glyphs of its tips.
void attach_braces(Atoms& atoms, std::vector<Box> shanks);

// What stands under and over a sum, a limit or a maximum.
void attach_limits(Atoms& atoms);

}  // namespace bifolio::layout
