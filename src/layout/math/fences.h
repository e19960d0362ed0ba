// Tall brackets, and the matrices and cases that they hold.
#pragma once

#include "layout/math/atom.h"

namespace bifolio::layout {

bool is_bracket_piece(char32_t c);

// A bracket or a radical that is taller than any glyph is built from pieces. This makes each one atom.
void join_bracket_pieces(Atoms& atoms);

// TeX builds the upright and slanting ellipses of a matrix from three stops.
void join_dots(Atoms& atoms);

// TeX builds a long arrow from a short one and minus signs.
void join_arrows(Atoms& atoms);

// Replaces each pair of tall brackets, with what lies between them, by a compound atom.
void resolve_fences(Atoms& atoms);

}  // namespace bifolio::layout
