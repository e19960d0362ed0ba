#pragma once

#include "layout/math/atom.h"

namespace bifolio::layout {

// Several steps compare each atom with all the others. A page of the densest algebra has formulas of 300.
constexpr std::size_t kMostAtoms = 1000;

constexpr std::size_t kMostRules = 20'000;  // A page with more is a drawing, and not worth searching.

// The horizontal rules that lie within `area` and are thin enough to belong to a formula of this size.
std::vector<Box> bars_in(const PageContent& page, const Box& area, float size);

// Whether a bar is one of the two straight parts of a brace over or under, which are thicker than any other.
bool is_brace_shank(const Box& bar, float size);

// Resolves every structure, which leaves plain rows of atoms and scripts.
Atoms parse_formula(const PageContent& page, Atoms atoms);

}  // namespace bifolio::layout
