// A formula is rebuilt from atoms. At first each is a glyph or a word; each structure that is recognised
// replaces its parts with one larger atom, until a single row is left.
#pragma once

#include <string>
#include <vector>

#include "layout/claim.h"
#include "model/tex.h"

namespace bifolio::layout {

// Ems above the baseline, where fraction bars and operators are centred.
constexpr float kAxisHeight = 0.25f;
constexpr float kSmaller = 0.9f;  // Scripts and limits are set at less than this share of their base.

// Text borrows these from math fonts, for lists and notes.
bool is_ornament(char32_t c);

struct Atom {
  enum class Kind : std::uint8_t { glyph, word, compound };

  Kind kind = Kind::glyph;
  tex::Role role = tex::Role::letter;
  tex::Face face = tex::Face::roman;
  char32_t c = 0;    // Of a glyph.
  std::string text;  // A word's letters, or a compound's TeX.
  Box box;           // As high as a usual letter, unless the glyph is a stretchy one.
  float axis = 0, size = 0;
  bool math_font = false;
  bool stretched = false;  // It is a glyph that comes in several sizes.
  bool spaced = false;     // The producer put a space before it.
  int run = 0;             // Its run's place in the list that it was made from.
  int offset = 0;          // Of its first byte in that run.

  bool is(char32_t other) const { return kind == Kind::glyph && c == other; }
  bool is_one_of(std::u32string_view set) const { return kind == Kind::glyph && set.contains(c); }
  bool is_variable() const;
  bool is_accent() const { return kind == Kind::glyph && !tex::accent_command(c).empty(); }
  bool is_ornament() const { return kind == Kind::glyph && layout::is_ornament(c); }
  bool is_mathematical() const { return math_font && !is_ornament(); }
  bool is_operator() const { return role == tex::Role::relation || role == tex::Role::binary; }
  // A word that is no operator's name.
  bool is_prose() const { return kind == Kind::word && !tex::is_function(text); }
};

using Atoms = std::vector<Atom>;

// In the order of `runs`.
Atoms atoms_of(const PageContent& page, RunIds runs);

// The box that the atoms of a run have together.
Box body_of(const Run& run);

// Type has a box of one em, except a glyph that comes in several sizes, whose box is its ink.
bool is_stretched(const Run& run);

// Whether the run is in a math font or in one of Unicode's mathematical alphabets.
bool is_mathematical(const PageContent& page, const Run& run);

void sort_by_x(Atoms& atoms);
Box bounds_of(const Atoms& atoms);
float largest_size(const Atoms& atoms);

// Moves the atoms that pass `test` out of `atoms`, keeping the order of both.
template <class Test>
Atoms extract(Atoms& atoms, Test test) {
  Atoms taken;
  std::erase_if(atoms, [&](Atom& atom) {
    if (!test(atom)) return false;
    taken.push_back(std::move(atom));
    return true;
  });
  return taken;
}

}  // namespace bifolio::layout
