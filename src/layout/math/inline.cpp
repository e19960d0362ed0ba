// A formula in a line is a stretch of symbols around something that only mathematics uses: a letter of a
// math font, or such a font's operator beside a variable. Italic alone never starts one, and a lone sign or
// Greek letter in prose, as in "±5 µm", reads better as the text that it is. But a paragraph that has one
// such formula is mathematics, and its "f(x) = 0" is a formula too, whatever fonts it is set in.
#include <algorithm>
#include <ranges>

#include "layout/math/math.h"
#include "layout/math/membership.h"
#include "layout/math/parse.h"
#include "layout/math/row.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

using tex::Role;

constexpr float kWidestSpace = 0.9f;      // Ems. Within a formula even a justified space is narrower.
constexpr float kWidestScriptGap = 0.3f;  // Ems. A script and a bracket both bring some room.
constexpr int kLongestDomain = 40;        // Atoms from the colon of a map to its arrow.

struct Stretch {
  int first = 0, last = 0;
};

enum class Evidence : std::uint8_t { none, weak, sure };

int nesting(const Atom& atom) { return (atom.role == Role::open) - (atom.role == Role::close); }

class FormulaFinder {
 public:
  explicit FormulaFinder(const RunningText& text) : text_(text), members_(find_membership(text)) {}

  std::vector<Stretch> formulas() const {
    std::vector<Stretch> found;
    bool any_sure = false;
    for (int begin = 0, end = 0; text_.has(begin); begin = std::max(end, begin + 1)) {
      if (!may_belong(begin)) continue;
      end = end_of_stretch(begin);
      const Stretch stretch = trimmed({begin, end - 1});
      const Evidence evidence = evidence_in(stretch);
      if (evidence != Evidence::none) found.push_back(stretch);
      any_sure |= evidence == Evidence::sure;
    }
    if (!any_sure) found.clear();
    return found;
  }

 private:
  bool may_belong(int i) const { return text_.has(i) && members_[i] != Membership::prose; }

  int end_of_stretch(int begin) const {
    int end = begin + 1;
    for (bool begun = false; may_belong(end); ++end) {
      begun |= text_[end - 1].is_mathematical() || text_.is_operator(end - 1) ||
               tex::is_function(text_[end - 1].text);
      if (members_[end] != Membership::enclosed && breaks_before(end, begun)) break;
    }
    return end;
  }

  // As in "f: X → Y".
  bool is_colon_of_map(int colon) const {
    for (int i = colon + 1; i < colon + kLongestDomain && may_belong(i); ++i) {
      if (text_[i].is_one_of(U"→⟶↦↪↠⇀⇉")) return true;
      if (members_[i] != Membership::enclosed && text_[i].role == Role::punctuation) break;
    }
    return false;
  }

  // `begun` says that the stretch so far is more than a label or a number, such as "(a)".
  bool breaks_before(int i, bool begun) const {
    const Atom &previous = text_[i - 1], &atom = text_[i];
    const float gap = text_.gap_before(i);
    const bool is_spaced = gap > RunningText::kWordSpace;
    if (gap > kWidestSpace) return true;
    if (text_.is_small(i) && text_.is_small(i - 1)) return false;
    // The sentence's own commas and stops come from the text font, and are followed by a space or a note
    // mark.
    if (previous.role == Role::punctuation)
      return !previous.math_font && (gap > RunningText::kThinSpace || text_.is_small(i));
    if (previous.is(U':') && text_.touches_previous(i - 1))
      return !previous.math_font && is_spaced && !is_colon_of_map(i - 1);
    if (previous.role == Role::digit && !text_.is_small(i - 1) && atom.is_variable() && !begun)
      return gap > RunningText::kTouching;  // A unit.
    const auto is_spaced_in_formulas = [&](int j) {
      return text_.is_infix(j) || text_[j].is(U':') || text_[j].role == Role::big ||
             (text_[j].role == Role::fence && !text_.touches_previous(j) && !text_.touches_previous(j + 1));
    };
    if (!is_spaced || is_spaced_in_formulas(text_.base_of(i - 1)) || is_spaced_in_formulas(i - 1) ||
        is_spaced_in_formulas(i))
      return false;
    const bool after_script = text_.is_small(i - 1) && atom.role == Role::open && gap < kWidestScriptGap;
    return !begun || !(atom.math_font || tex::is_function(atom.text) || after_script);
  }

  // Gives the sentence back its punctuation, its brackets and its bullet.
  Stretch trimmed(Stretch stretch) const {
    auto& [first, last] = stretch;
    int depth = 0;
    for (int i = first; i <= last; ++i) depth += nesting(text_[i]);
    while (first <= last) {
      const Atom &head = text_[first], &tail = text_[last];
      const bool stop = tail.is_one_of(U",;:") || (tail.is(U'.') && !text_[last - 1].is(U'.'));
      const bool stray_tail =
          !tail.math_font && (tail.role == Role::open || (tail.role == Role::close && depth < 0));
      // A bracket that is still open at the end may close in the next column.
      const bool stray_head = head.role == Role::open ? depth > 0 && !head.math_font && text_.has(last + 1)
                                                      : head.role == Role::close && first > 0;
      const bool bullet = (first == 0 ? head.is_ornament() : head.is(U'•')) &&
                          text_.line_of(first - 1) != text_.line_of(first) && !text_[first + 1].is(head.c);
      if (stop || stray_tail)
        depth -= nesting(text_[last--]);
      else if (stray_head || bullet || head.is_one_of(U",;:"))
        depth -= nesting(text_[first++]);
      else
        break;
    }
    return stretch;
  }

  bool has_any(Stretch stretch, auto test) const {
    return std::ranges::any_of(std::views::iota(stretch.first, stretch.last + 1),
                               [&](int i) { return test(text_[i], i); });
  }

  Evidence evidence_in(Stretch it) const {
    if (it.last - it.first >= static_cast<int>(kMostAtoms)) return Evidence::none;
    const auto has_script = [&](int i) { return i < it.last && text_.opens_script(i + 1); };
    const auto is_sure = [&](const Atom& atom, int i) {
      if (atom.is_variable()) return atom.face == tex::Face::roman ? has_script(i) : atom.math_font;
      return atom.math_font && it.last > it.first &&
             (atom.role == Role::big || atom.is_accent() || atom.is_one_of(U"√⟨⟩⌊⌈‖∥∅"));
    };
    const auto is_operand = [&](const Atom& atom, int i) {
      return atom.is_variable() || (atom.role == Role::digit && has_script(i));
    };
    const auto is_sign = [](const Atom& atom, int) {
      return atom.is_mathematical() && atom.role != Role::letter && atom.role != Role::digit;
    };
    // Journals take the signs of "n = 25" and "p < 0.05" from a math font.
    const auto is_telling_sign = [&](const Atom& atom, int i) {
      return is_sign(atom, i) && !atom.is_one_of(U"=<>+()[].,/");
    };
    const auto is_letter = [&](const Atom& atom, int i) {
      return atom.kind == Atom::Kind::glyph && atom.role == Role::letter && !text_.is_small(i);
    };
    const auto is_structure = [&](const Atom& atom, int i) {
      if (atom.is_accent()) return text_.touches_previous(i) || text_.touches_previous(i + 1);
      if (i == it.last) return false;
      return (text_.is_operator(i) && i > it.first) ||
             (is_letter(atom, i) && (has_script(i) || text_[i + 1].is(U'(')));
    };
    if (has_any(it, is_sure)) return Evidence::sure;
    if (!has_any(it, is_operand))
      return has_any(it, is_letter) && has_any(it, is_sign) && has_any(it, is_structure) ? Evidence::weak
                                                                                         : Evidence::none;
    if (has_any(it, is_telling_sign)) return Evidence::sure;
    return has_any(it, is_sign) || has_any(it, is_structure) ? Evidence::weak : Evidence::none;
  }

  const RunningText& text_;
  std::vector<Membership> members_;
};

// `part` lies in `line`.
InlineFormula write(const PageContent& page, const RunningText& text, Stretch part, const TextLine& line) {
  const Atom &head = text[part.first], &next = text[part.last + 1];
  const auto text_of = [&](const Atom& atom) -> const std::string& {
    return page.runs[line.runs[atom.run]].text;
  };
  const bool ends_line = text.line_of(part.last + 1) != text.line_of(part.last);
  // The room after a slanted letter would pass for a space before the sentence's punctuation.
  const bool takes_next =
      !ends_line && (next.offset > 0 || (next.is_one_of(U".,;:)-") &&
                                         text.gap_before(part.last + 1) < 2 * RunningText::kWordSpace));
  return {.begin = head.run,
          .end = ends_line ? static_cast<int>(line.runs.size()) : next.run + takes_next,
          .tex = write_row(parse_formula(page, {&head, &text[part.last] + 1})),
          .before = text_of(head).substr(0, head.offset),
          .after = takes_next ? text_of(next).substr(next.offset) : ""};
}

bool may_hold_formula(const PageContent& page, const TextLine& line) {
  return std::ranges::any_of(line.runs, [&](int id) {
    const Run& run = page.runs[id];
    return is_mathematical(page, run) && !is_scanned(run) && !is_ornament(first_code_point(run.text));
  });
}

}  // namespace

std::vector<InlineFormulas> find_inline_formulas(const PageContent& page, std::span<const TextLine> lines) {
  if (std::ranges::none_of(lines, [&](const TextLine& line) { return may_hold_formula(page, line); }))
    return {};
  const RunningText text(page, lines);
  std::vector<InlineFormulas> found(lines.size());
  for (const auto [first, last] : FormulaFinder(text).formulas())
    for (int begin = first, end = first; begin <= last; begin = end) {
      const int line = text.line_of(begin);
      while (end <= last && text.line_of(end) == line) ++end;
      // The formula before may have taken the run that this one begins in.
      while (begin < end && !found[line].empty() && text[begin].run < found[line].back().end) ++begin;
      if (begin < end) found[line].push_back(write(page, text, {begin, end - 1}, lines[line]));
    }
  return found;
}

}  // namespace bifolio::layout
