// What stands under and over a sum, a limit, a maximum, a relation or a brace.
#pragma once

#include "layout/math/atom.h"

namespace bifolio::layout {

enum Side : std::uint8_t { kAbove, kBelow };

// How far `box` lies to that side of `from`.
float distance(const Box& from, const Box& box, Side side);

bool are_sign_and_limit(const Atom& a, const Atom& b);
Atoms take_limit(Atoms& atoms, const Atom& sign, Side side);

// `mark` is '_' or '^'. Empty for no limit.
std::string write_limit(const Atoms& limit, char mark);

// Replaces each operator that has limits, and those limits, with a compound atom.
void attach_limits(Atoms& atoms);

}  // namespace bifolio::layout
