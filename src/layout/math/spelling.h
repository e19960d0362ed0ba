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
  bool between_operands = false;  // It has the room of an operator on both sides, or is in a script.
  bool is_script = false;
  bool has_script = false;  // One follows the last of the atoms.
};

// Whether the first atom is the hyphen of a word, as in "k-fold", and no minus.
bool is_hyphen(std::span<const Atom> atoms);

// How many of the first atoms are upright letters with stops, as in "s.t." and "a.e."; otherwise 0.
std::size_t abbreviation_length(std::span<const Atom> atoms);

// Spells the first of these neighbours on a row, with those after it that an author would have typed as one:
// the words of a phrase, the dots of an ellipsis, the two glyphs of a long arrow.
Spelled spell(std::span<const Atom> atoms, Surroundings around);

}  // namespace bifolio::layout
