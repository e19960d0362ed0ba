// A formula in a line is a stretch of symbols around something that only mathematics uses: a letter of a
// math font, or such a font's operator beside a variable. Italic alone never starts one, and a lone sign or
// Greek letter in prose, as in "±5 µm", reads better as the text that it is.
#include <algorithm>
#include <cmath>

#include "layout/math/math.h"
#include "layout/math/parse.h"
#include "layout/math/row.h"

namespace bifolio::layout {
namespace {

using tex::Role;

constexpr float kTouching = 0.12f;    // Ems. Less than a thin space.
constexpr float kWordSpace = 0.24f;   // More than a thin space, or the room that a slanted letter is given.
constexpr float kWidestSpace = 0.9f;  // Within a formula even a justified space is narrower.
constexpr int kLookBack = 24;         // Atoms, for the base of a script or an open bracket.

// Text borrows these from math fonts, for lists and notes.
constexpr std::u32string_view kOrnaments = U"•◦·∙▪■□§¶†‡∗⋆★✓©®™\uFFFD";
constexpr std::u32string_view kOnlyInProse = U"-–—‘’“”\"'?&@#$_";

struct Stretch {
  int first = 0, last = 0;
};

int nesting(const Atom& atom) { return (atom.role == Role::open) - (atom.role == Role::close); }

class LineReader {
 public:
  LineReader(const PageContent& page, RunIds line)
      : page_(page), line_(line), atoms_(atoms_of(page, line)), size_(largest_size(atoms_)) {
    float right = -INFINITY;  // Of everything so far, since scripts lie over each other.
    for (const Atom& atom : atoms_) {
      gaps_.push_back((atom.box.left - right) / size_);
      right = std::max(right, atom.box.right);
    }
  }

  std::vector<InlineFormula> formulas() const {
    std::vector<InlineFormula> found;
    for (int begin = 0, end = 0; has(begin); begin = std::max(end, begin + 1)) {
      if (!may_belong(begin) || (!found.empty() && at(begin).run < found.back().end)) continue;
      for (end = begin + 1; has(end) && may_belong(end) && !breaks_before(end);) ++end;
      const Stretch stretch = trimmed({begin, end - 1});
      if (is_formula(stretch)) found.push_back(write(stretch));
    }
    return found;
  }

 private:
  bool has(int i) const { return i >= 0 && i < std::ssize(atoms_); }
  const Atom& at(int i) const { return has(i) ? atoms_[i] : nothing_; }
  float gap_before(int i) const { return has(i) ? gaps_[i] : INFINITY; }
  bool touches_previous(int i) const { return gap_before(i) < kTouching; }
  bool is_small(int i) const { return has(i) && at(i).size < kSmaller * size_; }
  bool opens_script(int i) const {
    return has(i) && at(i).size < kSmaller * at(i - 1).size && gap_before(i) < kWordSpace;
  }

  bool is_operator(int i) const { return at(i).is_operator() && !at(i).is_one_of(U"-–:"); }

  // Whatever hangs on a symbol is part of it, even a word.
  bool is_in_script(int i) const {
    int first = i;
    while (first > i - kLookBack && is_small(first - 1) && gap_before(first) < kWordSpace) --first;
    return is_small(i) && opens_script(first) && at(first - 1).kind == Atom::Kind::glyph;
  }

  bool is_applied(int i) const {
    return touches_previous(i + 1) && at(i + 1).is_one_of(U"([") && at(i + 2).math_font;
  }

  // A letter of a text font is as likely to be a word, such as "a", or the end of one, as in "µm".
  bool letter_may_belong(int i) const {
    const auto same_word = [&](int other) {
      return has(other) && at(other).run == at(i).run && at(other).role == Role::letter;
    };
    if (same_word(i - 1) || same_word(i + 1))  // A product, as in "E = mc²", or a short word.
      return at(i).is_variable() && is_operator(i - 1 - same_word(i - 1));
    if (is_applied(i) || opens_script(i + 1) || (touches_previous(i + 1) && at(i + 1).math_font)) return true;
    return at(i).is_variable() && (is_operator(i - 1) || is_operator(i + 1) || at(i).c > 0x7F ||
                                   (touches_previous(i) && at(i - 1).kind == Atom::Kind::glyph));
  }

  bool may_belong(int i) const {
    const Atom& atom = at(i);
    if (atom.math_font || is_in_script(i)) return true;
    if (atom.kind == Atom::Kind::word) return !atom.is_prose() || is_applied(i);
    if (atom.role == Role::letter && tex::accent_command(atom.c).empty()) return letter_may_belong(i);
    return !atom.is_one_of(kOnlyInProse) && atom.face != tex::Face::mono;
  }

  bool is_among_arguments(int i) const {
    int depth = 0;
    for (int j = i - 1; j > i - kLookBack && has(j) && !at(j).is_prose(); --j) {
      depth += nesting(at(j));
      if (depth > 0) return touches_previous(j);
    }
    return false;
  }

  bool breaks_before(int i) const {
    const Atom& previous = at(i - 1);
    const float gap = gap_before(i);
    if (gap > kWidestSpace) return true;
    if (is_small(i) && is_small(i - 1)) return false;
    // The sentence's own commas and stops come from the text font, and are followed by a space or a note
    // mark.
    if (previous.role == Role::punctuation || (previous.is(U':') && touches_previous(i - 1)))
      return !previous.math_font && (gap > kWordSpace || is_small(i)) && !is_among_arguments(i);
    if (previous.role == Role::digit && !is_small(i - 1) && at(i).is_variable())
      return gap > kTouching;  // A unit.
    const auto is_spaced_in_formulas = [&](int j) {
      return is_operator(j) || at(j).is(U':') || at(j).role == Role::fence;
    };
    return gap > kWordSpace && !is_spaced_in_formulas(i - 1) && !is_spaced_in_formulas(i) &&
           !at(i).math_font && at(i).kind != Atom::Kind::word && !is_among_arguments(i);
  }

  // Gives the sentence back its punctuation, its brackets and its bullet.
  Stretch trimmed(Stretch stretch) const {
    auto& [first, last] = stretch;
    int depth = 0;
    for (int i = first; i <= last; ++i) depth += nesting(at(i));
    while (first <= last) {
      const Atom &head = at(first), &tail = at(last);
      const bool stop = tail.is_one_of(U",;:") || (tail.is(U'.') && !at(last - 1).is(U'.'));
      const bool stray_tail =
          !tail.math_font && (tail.role == Role::open || (tail.role == Role::close && depth < 0));
      // A bracket that is still open at the end of the line may close on the next.
      const bool stray_head = head.role == Role::open ? depth > 0 && !head.math_font && has(last + 1)
                                                      : head.role == Role::close && first > 0;
      if (stop || stray_tail)
        depth -= nesting(at(last--));
      else if (stray_head || head.is_one_of(U",;:") || (first == 0 && head.is_one_of(kOrnaments)))
        depth -= nesting(at(first++));
      else
        break;
    }
    return stretch;
  }

  bool is_formula(Stretch stretch) const {
    if (stretch.last - stretch.first >= static_cast<int>(kMostAtoms)) return false;
    bool sign = false, operand = false;
    for (int i = stretch.first; i <= stretch.last; ++i) {
      const Atom& atom = at(i);
      const bool scripted = i < stretch.last && opens_script(i + 1);
      if (atom.is_variable() && (atom.face == tex::Face::roman ? scripted : atom.math_font)) return true;
      if (atom.math_font && stretch.last > stretch.first && (atom.role == Role::big || atom.is(U'√')))
        return true;
      sign |= atom.math_font && atom.role != Role::letter && atom.role != Role::digit &&
              !atom.is_one_of(kOrnaments);
      operand |= atom.is_variable() || (atom.role == Role::digit && scripted);
    }
    return sign && operand;
  }

  InlineFormula write(Stretch stretch) const {
    const Atom &head = at(stretch.first), &next = at(stretch.last + 1);
    const auto text_of = [&](const Atom& atom) -> const std::string& {
      return page_.runs[line_[atom.run]].text;
    };
    // The room after a slanted letter would pass for a space before the sentence's punctuation.
    const bool takes_next =
        has(stretch.last + 1) &&
        (next.offset > 0 || (next.is_one_of(U".,;:)-") && gap_before(stretch.last + 1) < 2 * kWordSpace));
    return {.begin = head.run,
            .end = has(stretch.last + 1) ? next.run + takes_next : static_cast<int>(line_.size()),
            .tex = write_row(parse_formula(page_, {&head, &at(stretch.last) + 1})),
            .before = text_of(head).substr(0, head.offset),
            .after = takes_next ? text_of(next).substr(next.offset) : ""};
  }

  const PageContent& page_;
  RunIds line_;
  Atoms atoms_;
  float size_;
  std::vector<float> gaps_;  // Before each atom, in ems.
  Atom nothing_{.kind = Atom::Kind::compound, .role = Role::symbol};
};

}  // namespace

std::vector<InlineFormula> find_inline_formulas(const PageContent& page, RunIds line) {
  if (std::ranges::none_of(line, [&](int id) { return is_mathematical(page, page.runs[id]); })) return {};
  return LineReader(page, line).formulas();
}

}  // namespace bifolio::layout
