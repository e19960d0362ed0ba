// A formula in a line is a stretch of symbols around something that only mathematics uses: a letter of a
// math font, or such a font's operator beside a variable. Italic alone never starts one, and a lone sign or
// Greek letter in prose, as in "±5 µm", reads better as the text that it is.
#include <algorithm>
#include <cmath>
#include <span>

#include "layout/math/math.h"
#include "layout/math/parse.h"
#include "layout/math/row.h"

namespace bifolio::layout {
namespace {

using tex::Role;

constexpr float kWidestSpace = 0.9f;  // Ems. Within a formula even a justified space is narrower.
constexpr float kTouching = 0.12f;    // Ems.

// Text borrows these from math fonts, for lists and notes.
constexpr std::u32string_view kOrnaments = U"•◦·∙▪■□§¶†‡∗⋆★✓©®™\uFFFD";

class LineReader {
 public:
  LineReader(const PageContent& page, RunIds line)
      : page_(page), line_(line), atoms_(atoms_of(page, line)), size_(largest_size(atoms_)) {}

  std::vector<InlineFormula> formulas() const {
    std::vector<InlineFormula> found;
    for (int begin = 0, end = 0; begin < std::ssize(atoms_); begin = std::max(end, begin + 1)) {
      if (!may_belong(begin)) continue;
      for (end = begin + 1; end < std::ssize(atoms_) && may_belong(end) && !breaks_before(end);) ++end;
      int first = begin, last = end - 1;
      while (first <= last && !found.empty() && atoms_[first].run < found.back().end) ++first;
      trim(first, last);
      if (first <= last && last - first < static_cast<int>(kMostAtoms) && is_formula(first, last))
        found.push_back(write(first, last));
    }
    return found;
  }

 private:
  float gap_before(int i) const {
    if (i <= 0 || i >= std::ssize(atoms_)) return INFINITY;
    float right = atoms_[i - 1].box.right;
    for (int j = std::max(0, i - 8); j < i; ++j)
      right = std::max(right, atoms_[j].box.right);  // Stacked scripts.
    return (atoms_[i].box.left - right) / size_;
  }

  bool touches_previous(int i) const { return gap_before(i) < kTouching; }
  bool is_small(int i) const { return atoms_[i].size < kSmaller * size_; }

  bool is_operator(int i) const {
    return i >= 0 && i < std::ssize(atoms_) && !atoms_[i].is_one_of(U"-–:") &&
           (atoms_[i].role == Role::relation || atoms_[i].role == Role::binary);
  }

  bool may_belong(int i) const {
    const Atom& atom = atoms_[i];
    const bool is_script = i > 0 && atom.size < kSmaller * atoms_[i - 1].size;
    if (is_script || (is_small(i) && i > 0 && is_small(i - 1) && hangs_on_variable(i)))
      return is_script ? touches_previous(i) || may_belong_alone(i) : true;
    return may_belong_alone(i);
  }

  bool hangs_on_variable(int i) const {
    const int least = std::max(0, i - 24);
    while (i > least && is_small(i) && gap_before(i) < 2 * kTouching) --i;
    return !is_small(i) && atoms_[i].kind == Atom::Kind::glyph;
  }

  bool may_belong_alone(int i) const {
    const Atom& atom = atoms_[i];
    const bool applied = touches_previous(i + 1) && atoms_[i + 1].is_one_of(U"([") &&
                         i + 2 < std::ssize(atoms_) && atoms_[i + 2].math_font;
    if (atom.kind == Atom::Kind::word) return !atom.is_prose() || applied || atom.math_font;
    if (atom.math_font) return true;
    if (atom.role == Role::letter && tex::accent_command(atom.c).empty()) {
      const bool one_of_two =
          (touches_previous(i) && atoms_[i - 1].run == atom.run && atoms_[i - 1].role == Role::letter) ||
          (touches_previous(i + 1) && atoms_[i + 1].run == atom.run && atoms_[i + 1].role == Role::letter);
      const bool scripted = touches_previous(i + 1) && is_small(i + 1) && !is_small(i);
      const bool touches_math = (touches_previous(i) && atoms_[i - 1].math_font) ||
                                (touches_previous(i + 1) && atoms_[i + 1].math_font);
      if (one_of_two || !atom.is_variable()) return !one_of_two && (scripted || touches_math);
      return applied || scripted || touches_math || is_operator(i - 1) || is_operator(i + 1) ||
             atom.c > 0x7F || (atom.face == tex::Face::bold && !atoms_[i > 0 ? i - 1 : 0].is_prose());
    }
    return !atom.is_one_of(U"-–—‘’“”\"'?&@#$_") && atom.face != tex::Face::mono;
  }

  // The sentence's own commas and stops come from the text font, with a word space after them.
  bool breaks_before(int i) const {
    const Atom& previous = atoms_[i - 1];
    if (gap_before(i) > kWidestSpace) return true;
    if (previous.role == Role::punctuation && !previous.math_font && is_small(i) && !is_small(i - 1))
      return true;
    if (gap_before(i) < 2 * kTouching || (is_small(i - 1) && is_small(i))) return false;
    if (previous.is_one_of(U",;.") || (previous.is(U':') && touches_previous(i - 1)))
      return !previous.math_font && !is_within_brackets(i);
    const bool next_to_operator = is_operator(i - 1) || is_operator(i) || previous.is(U':') ||
                                  atoms_[i].is(U':') || previous.role == Role::fence ||
                                  atoms_[i].role == Role::fence;
    return !next_to_operator && !atoms_[i].math_font && atoms_[i].kind != Atom::Kind::word &&
           !is_within_brackets(i);
  }

  bool is_within_brackets(int i) const {
    int depth = 0;
    for (int j = i - 1; j >= std::max(0, i - 24) && !atoms_[j].is_prose(); --j) {
      depth += (atoms_[j].role == Role::open) - (atoms_[j].role == Role::close);
      if (depth > 0) return j > 0 && touches_previous(j);
    }
    return false;
  }

  // Gives back to the sentence its punctuation, its brackets and its bullet.
  void trim(int& first, int& last) const {
    int depth = 0;
    for (int i = first; i <= last; ++i)
      depth += (atoms_[i].role == Role::open) - (atoms_[i].role == Role::close);
    while (first <= last) {
      const Atom &head = atoms_[first], &tail = atoms_[last];
      if ((tail.role == Role::punctuation && !tail.math_font) || tail.is_one_of(U":,") ||
          (tail.role == Role::close && depth < 0 && !tail.math_font)) {
        depth += atoms_[last--].role == Role::close;
      } else if (tail.role == Role::open && !tail.math_font) {
        --depth, --last;
      } else if (head.role == Role::punctuation || head.is(U':') ||
                 (head.is_one_of(kOrnaments) && first == 0) ||
                 (head.role == Role::open && depth > 0 && !head.math_font && last + 1 < std::ssize(atoms_)) ||
                 (head.role == Role::close && first > 0)) {
        depth -= (head.role == Role::open) - (head.role == Role::close);
        ++first;
      } else {
        return;
      }
    }
  }

  bool is_formula(int first, int last) const {
    bool variable = false, sign = false, script = false, power = false;
    for (int i = first; i <= last; ++i) {
      const Atom& atom = atoms_[i];
      if (atom.math_font && atom.is_variable() && atom.face != tex::Face::roman) return true;
      if (atom.math_font && (atom.role == Role::big || atom.is(U'√'))) return true;
      variable |= atom.is_variable();
      sign |= atom.math_font && atom.role != Role::letter && atom.role != Role::digit &&
              !atom.is_one_of(kOrnaments);
      const bool is_script = i > first && atom.size < kSmaller * atoms_[i - 1].size;
      script |= is_script && atoms_[i - 1].math_font && atoms_[i - 1].is_variable();
      power |= is_script && atoms_[i - 1].role == Role::digit;
    }
    return script || (sign && (variable || power));
  }

  InlineFormula write(int first, int last) const {
    const Atom &head = atoms_[first], &tail = atoms_[last];
    const bool shares_run = last + 1 < std::ssize(atoms_) && atoms_[last + 1].run == tail.run;
    const int end = last + 1 < std::ssize(atoms_) ? atoms_[last + 1].run + shares_run : line_.size();
    return {.begin = head.run,
            .end = end,
            .tex = write_row(parse_formula(page_, Atoms(atoms_.begin() + first, atoms_.begin() + last + 1))),
            .before = page_.runs[line_[head.run]].text.substr(0, head.offset),
            .after = shares_run ? page_.runs[line_[tail.run]].text.substr(atoms_[last + 1].offset) : ""};
  }

  const PageContent& page_;
  RunIds line_;
  Atoms atoms_;
  float size_;
};

}  // namespace

std::vector<InlineFormula> find_inline_formulas(const PageContent& page, RunIds line) {
  if (std::ranges::none_of(line, [&](int id) { return is_mathematical(page, page.runs[id]); })) return {};
  return LineReader(page, line).formulas();
}

}  // namespace bifolio::layout
