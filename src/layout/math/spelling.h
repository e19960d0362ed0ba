#pragma once

#include <span>
#include <string>

#include "layout/math/atom.h"

namespace bifolio::layout {

struct Spelled {
  std::string tex;
  int atoms = 1;
};

struct Surroundings {
  bool after_space = false;
  bool is_script = false;
  bool has_script = false;  // One follows the last of the atoms.
};

// Spells the first of these neighbours on a row, with those after it that an author would have typed as one:
// the words of a phrase, the dots of an ellipsis, the two glyphs of a long arrow.
Spelled spell(std::span<const Atom> atoms, Surroundings around);

}  // namespace bifolio::layout
