#pragma once

#include <cmath>
#include <span>

#include "layout/lines.h"
#include "layout/math/atom.h"

namespace bifolio::layout {

// The atoms of a paragraph in one row, with the gaps between them. The end of a line is a space like any
// other, so a formula that it divides is still seen whole. Any index may be asked about.
class RunningText {
 public:
  static constexpr float kTouching = 0.12f;    // Ems. Less than a thin space.
  static constexpr float kThinSpace = 0.185f;  // At most. A space between words never shrinks so far.
  static constexpr float kWordSpace = 0.24f;   // More than the room that a slanted letter is given.

  RunningText(const PageContent& page, std::span<const TextLine> lines);

  int size() const { return atoms_.size(); }
  bool has(int i) const { return i >= 0 && i < size(); }
  const Atom& operator[](int i) const { return has(i) ? atoms_[i] : nothing_; }
  int line_of(int i) const { return has(i) ? places_[i].line : kNone; }

  float gap_before(int i) const { return has(i) ? places_[i].gap : INFINITY; }
  bool touches_previous(int i) const { return gap_before(i) < kTouching; }
  bool is_small(int i) const { return has(i) && places_[i].small; }
  bool opens_script(int i) const;
  // What carries the script at `i`, or else `i` itself.
  int base_of(int i) const;
  bool is_operator(int i) const;
  // An operator with room after it, unlike the sign of a number.
  bool is_infix(int i) const;

  // The bracket that closes the one at `i`, or `kNone`.
  int partner_of(int i) const { return has(i) ? places_[i].partner : kNone; }

 private:
  struct Place {
    int line = 0;
    float gap = 0;  // In ems.
    bool small = false;
    int partner = kNone;
  };

  void pair_brackets();

  Atoms atoms_;
  std::vector<Place> places_;
  Atom nothing_{.kind = Atom::Kind::compound, .role = tex::Role::symbol};
};

}  // namespace bifolio::layout
