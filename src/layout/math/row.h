// Writes atoms that stand side by side, with their super- and subscripts.
#pragma once

#include "layout/math/atom.h"

namespace bifolio::layout {

std::string write_row(Atoms atoms);

// The same without spaces around operators, as limits and scripts are written.
std::string write_script(Atoms atoms);

// The first that is in no bracket or script.
Atoms::const_iterator first_relation(const Atoms& row);

// Several rows are aligned at their first relations, unless they are `flush_left`.
std::string write_rows(std::span<const Atoms> rows, bool flush_left = false);

// The size and axis of what is no script in a row.
struct Level {
  float axis = 0, size = 0;
};
Level level_of(const Atoms& row);

// One atom that stands for all of `parts`, on their level.
Atom compound_of(const Atoms& parts, std::string tex);

// From top to bottom. Scripts stay with their bases.
std::vector<Atoms> split_rows(Atoms atoms);

}  // namespace bifolio::layout
