// Formulas take their digits, brackets and names, and often their letters, from the fonts of the text. What
// tells these from prose is their spacing: only a formula sets a word against a bracket, or a thin space away
// from a variable.
#include "layout/math/membership.h"

#include <algorithm>
#include <ranges>

namespace bifolio::layout {
namespace {

using tex::Role;

constexpr std::u32string_view kOnlyInProse = U"-–—‘’“”\"'?&@$_";

bool has_mathematics(const RunningText& text, int begin, int end) {
  return std::ranges::any_of(std::views::iota(begin, std::max(begin, end)),
                             [&](int i) { return text[i].is_mathematical(); });
}

int end_of_small_type(const RunningText& text, int i) {
  for (++i; text.is_small(i) && text.gap_before(i) < RunningText::kWordSpace;) ++i;
  return i;
}

// A raised digit or dagger after a word is the mark of a note.
bool has_index(const RunningText& text, int i) {
  return text.opens_script(i + 1) && (text[i + 1].axis > text[i].axis + text[i].size / 8 ||
                                      has_mathematics(text, i + 1, end_of_small_type(text, i + 1)));
}

// The name of an operator, a group or a constant, as in "diag(a, b)", "Im f" and "Hom_R".
bool is_name(const RunningText& text, int i) {
  const Atom &word = text[i], &next = text[i + 1];
  if (has_index(text, i) || (next.is_accent() && next.math_font && text.gap_before(i + 1) < 0)) return true;
  // The ink of an f, or of a slanted letter, reaches into the space after it.
  const bool overhangs = word.face != tex::Face::roman || word.text.ends_with('f');
  const bool is_close =
      text.gap_before(i + 1) < (overhangs ? RunningText::kTouching : RunningText::kThinSpace);
  const bool is_operand = text.is_infix(i - 1) && text[i - 2].kind == Atom::Kind::glyph;
  if (is_close && next.role == Role::open)
    return is_operand || next.math_font || text[i + 2].is_variable() ||
           has_mathematics(text, i + 2, text.partner_of(i + 1));
  if (is_close && !overhangs && next.is_variable()) return !text.touches_previous(i + 1) || is_operand;
  return is_operand && text[i - 1].math_font && (next.role == Role::punctuation || next.is_mathematical());
}

// Two slanted letters are a product, as in "E = mc²", or a short word.
bool is_product(const RunningText& text, int first) {
  const int next = first + 2;
  const auto is_tight = [&](int gap, int other) {
    return text.is_operator(other) ||
           (text.gap_before(gap) < RunningText::kThinSpace &&
            (text[other].math_font || text[other].is_one_of(U"()[],/") || text.is_small(other)));
  };
  if (!text[first].is_variable()) return false;
  return text.is_operator(first - 1) || has_index(text, first + 1) ||
         (is_tight(first, first - 1) && (is_tight(next, next) || text[first - 1].role == Role::close));
}

bool letter_may_belong(const RunningText& text, int i) {
  const auto is_same_word = [&](int other) {
    return text.line_of(other) == text.line_of(i) && text[other].run == text[i].run &&
           text[other].role == Role::letter;
  };
  if (is_same_word(i - 1) || is_same_word(i + 1)) return is_product(text, i - is_same_word(i - 1));
  const bool is_ending =
      text.touches_previous(i) &&
      (text[i - 1].is_one_of(kOnlyInProse) ||
       (text[i - 1].role == Role::letter && !text[i].is_variable() && !text.is_small(i - 1)));
  return !is_ending || text.opens_script(i + 1) || text.is_operator(i + 1) ||
         (text.touches_previous(i + 1) && (text[i + 1].math_font || text[i + 1].role == Role::open));
}

bool may_belong(const RunningText& text, int i) {
  const Atom& atom = text[i];
  if (atom.math_font) return true;
  if (atom.kind == Atom::Kind::word) return !atom.is_prose() || is_name(text, i);
  if (atom.face == tex::Face::mono) return false;
  if (atom.role == Role::letter && !atom.is_accent()) return letter_may_belong(text, i);
  return !atom.is_one_of(kOnlyInProse);
}

// Whatever hangs on a symbol is part of it, even a word. So are the terms of a small fraction.
void add_small_type(const RunningText& text, std::vector<Membership>& members) {
  for (int begin = 0, end = 0; text.has(begin); begin = std::max(end, begin + 1)) {
    if (!text.is_small(begin)) continue;
    end = end_of_small_type(text, begin);
    const bool is_script = text.opens_script(begin);
    if (is_script && members[begin - 1] == Membership::prose && text[begin - 1].kind == Atom::Kind::word)
      std::fill(members.begin() + begin, members.begin() + end, Membership::prose);
    else if (is_script || has_mathematics(text, begin, end))
      std::fill(members.begin() + begin, members.begin() + end, Membership::possible);
  }
}

// The braces of a set may hold words. Any other brackets that do are the sentence's.
void add_brackets(const RunningText& text, std::vector<Membership>& members) {
  for (int open = 0; text.has(open); ++open) {
    const int close = text.partner_of(open);
    if (close == kNone) continue;
    const std::span inside = std::span(members).subspan(open + 1, close - open);
    const bool is_set = text[open].is(U'{') && text[open].math_font && has_mathematics(text, open + 1, close);
    if (is_set || !std::ranges::contains(inside, Membership::prose))
      std::ranges::fill(inside, Membership::enclosed);
  }
}

}  // namespace

std::vector<Membership> find_membership(const RunningText& text) {
  std::vector<Membership> members(text.size());
  for (int i = 0; text.has(i); ++i)
    members[i] = may_belong(text, i) ? Membership::possible : Membership::prose;
  add_small_type(text, members);
  add_brackets(text, members);
  return members;
}

}  // namespace bifolio::layout
