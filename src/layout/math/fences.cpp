#include "layout/math/fences.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "layout/math/row.h"

namespace bifolio::layout {
namespace {

using tex::Role;

constexpr float kTall = 1.12f;  // Ems. A plain bracket is 1, and the first larger size 1.2.
// Ems. Columns are up to 1 apart. Operators have less than 0.3 around them.
constexpr float kColumnGap = 0.38f;
// Ems between the two rows of a binomial in a display. Those of a matrix are a line apart.
constexpr float kLeastBinomial = 1.3f, kMostBinomial = 1.42f;
constexpr float kCaseGap = 0.7f;     // Ems. Wider than a space between words.
constexpr float kDotStep = 0.55f;    // Ems from one stop of an ellipsis to the next, at most.
constexpr float kSameHeight = 0.3f;  // Ems between the ends of two brackets of a pair.

// The bracket that a piece is part of. A straight piece does not tell, and gives a bar.
char32_t whole_of(char32_t piece) {
  constexpr std::u32string_view kPieces = U"⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎨⎩⎪⎫⎬⎭⎷⏐⌠⎮⌡|∣‖∥";
  constexpr std::u32string_view kWholes = U"((()))[[[]]]{{{|}}}√|∫|∫||‖‖";
  const std::size_t at = kPieces.find(piece);
  return at == kPieces.npos ? 0 : kWholes[at];
}

bool is_tall_bracket(const Atom& atom) {
  return atom.kind == Atom::Kind::glyph && atom.box.height() > kTall * atom.size &&
         (atom.role == Role::open || atom.role == Role::close || atom.role == Role::fence);
}

bool are_a_pair(const Atom& open, const Atom& close) {
  return std::abs(open.box.top - close.box.top) < kSameHeight * open.size &&
         std::abs(open.box.bottom - close.box.bottom) < kSameHeight * open.size &&
         (open.role == Role::open ? close.role == Role::close : open.c == close.c);
}

// Where each column but the first begins.
std::vector<float> column_starts(Atoms atoms, float least_gap) {
  sort_by_x(atoms);
  const float gap = least_gap * largest_size(atoms);
  std::vector<float> starts;
  float right = atoms[0].box.right;
  for (const Atom& atom : atoms) {
    if (atom.box.left - right > gap) starts.push_back(atom.box.left);
    right = std::max(right, atom.box.right);
  }
  return starts;
}

std::string write_grid(std::vector<Atoms> rows, std::span<const float> starts) {
  std::string tex;
  for (Atoms& row : rows) {
    if (!tex.empty()) tex += " \\\\ ";
    for (const float start : starts)
      tex += write_row(extract(row, [&](const Atom& atom) { return atom.box.left < start; })) + " & ";
    tex += write_row(std::move(row));
  }
  return tex;
}

bool is_binomial(std::span<const Atoms> rows, float size) {
  if (rows.size() != 2) return false;
  const Level upper = level_of(rows[0]), lower = level_of(rows[1]);
  const float pitch = (lower.axis - upper.axis) / size;
  return upper.size < kSmaller * size || (pitch > kLeastBinomial && pitch < kMostBinomial);
}

std::string write_fenced(char32_t open, const Atoms& inside, char32_t close, float size) {
  const std::vector<Atoms> rows = split_rows(inside);
  std::string body;
  if (rows.size() < 2) {
    body = write_row(inside);
  } else {
    std::vector<float> starts = column_starts(inside, kColumnGap);
    if (open == U'(' && starts.empty() && is_binomial(rows, size))
      return fmt::format("\\binom{{{}}}{{{}}}", write_row(rows[0]), write_row(rows[1]));
    const bool cases = open == U'{' && close == 0;
    if (cases)
      starts = column_starts(inside, kCaseGap) | std::views::take(1) | std::ranges::to<std::vector>();
    constexpr std::u32string_view kBrackets = U"([{|‖";
    constexpr std::string_view kMatrices[] = {"pmatrix", "bmatrix", "Bmatrix", "vmatrix", "Vmatrix"};
    const std::size_t known = close == 0 ? kBrackets.npos : kBrackets.find(open);
    const std::string_view name = cases ? "cases" : known != kBrackets.npos ? kMatrices[known] : "matrix";
    body = fmt::format("\\begin{{{0}}} {1} \\end{{{0}}}", name, write_grid(rows, starts));
    if (name != "matrix") return body;
  }
  std::string tex = "\\left" + (open == 0 ? "." : tex::spelling(open));
  tex::append(tex, body);
  return tex + "\\right" + (close == 0 ? "." : tex::spelling(close));
}

// A bracket without a partner is given as one with no character, at the far end of the row.
void enclose(Atoms& atoms, const Atom& open, const Atom& close) {
  const Box& tall = open.c == 0 ? close.box : open.box;
  const Box between{open.box.center().x, tall.top, close.box.center().x, tall.bottom};
  const auto is_bracket = [&](const Atom& atom) { return atom.box == open.box || atom.box == close.box; };
  const auto is_inside = [&](const Atom& atom) {
    return !is_bracket(atom) && between.contains(Point{atom.box.center().x, atom.axis});
  };
  Atoms inside;
  std::ranges::copy_if(atoms, std::back_inserter(inside), is_inside);
  if (inside.empty() || ((open.c == 0 || close.c == 0) && split_rows(inside).size() < 2)) return;
  Atom whole = compound_of(inside, write_fenced(open.c, inside, close.c, open.size));
  whole.box = unite(whole.box, unite(open.c == 0 ? tall : open.box, close.c == 0 ? tall : close.box));
  whole.axis = tall.center().y;
  whole.size = std::max(whole.size, std::min(open.size, close.size));
  std::erase_if(atoms, [&](const Atom& atom) { return is_bracket(atom) || is_inside(atom); });
  atoms.push_back(std::move(whole));
}

}  // namespace

bool is_bracket_piece(char32_t c) { return c >= U'⎛' && c <= U'⎮'; }

void join_bracket_pieces(Atoms& atoms) {
  Atoms pieces =
      extract(atoms, [](const Atom& atom) { return atom.kind == Atom::Kind::glyph && whole_of(atom.c); });
  std::ranges::sort(pieces, {}, [](const Atom& piece) { return piece.box.top; });
  Atoms brackets;
  for (Atom& piece : pieces) {
    // The straight parts of a brace may be drawn, while two bars over each other may belong to two rows.
    const float widest_gap = piece.size * (is_bracket_piece(piece.c) ? 1 : kSameHeight / 4);
    const bool opens_bracket = piece.is_one_of(U"⎛⎞⎡⎤⎧⎫");
    piece.c = whole_of(piece.c);
    const auto above = std::ranges::find_if(brackets, [&](const Atom& bracket) {
      return x_overlap(bracket.box, piece.box) > piece.box.width() / 2 && !opens_bracket &&
             piece.box.top - bracket.box.bottom < widest_gap;
    });
    Atom& bracket = above == brackets.end() ? brackets.emplace_back(piece) : *above;
    if (bracket.c == U'|') bracket.c = piece.c;
    bracket.role = tex::role_of(bracket.c);
    bracket.box = unite(bracket.box, piece.box);
    if (bracket.box != piece.box) bracket.axis = bracket.box.center().y;
  }
  atoms.insert(atoms.end(), brackets.begin(), brackets.end());
}

void join_dots(Atoms& atoms) {
  Atoms dots = extract(atoms, [](const Atom& atom) { return atom.is(U'.'); });
  std::ranges::sort(dots, {}, &Atom::axis);
  const auto next_down = [&](const Atom& dot) {
    return std::ranges::find_if(dots, [&](const Atom& other) {
      const float dx = (other.box.left - dot.box.left) / dot.size, dy = (other.axis - dot.axis) / dot.size;
      return other.c != 0 && dx > -kDotStep / 4 && dx < kDotStep && dy > kDotStep / 3 && dy < kDotStep;
    });
  };
  for (Atom& dot : dots) {
    if (dot.c == 0) continue;
    const auto second = next_down(dot), third = second == dots.end() ? second : next_down(*second);
    if (third != dots.end()) {
      dot.c = x_overlap(dot.box, third->box) > 0 ? U'⋮' : U'⋱';
      dot.role = Role::symbol;
      dot.box = unite(dot.box, third->box);
      dot.axis = third->axis;
      second->c = third->c = 0;
    }
    atoms.push_back(dot);
  }
}

void join_arrows(Atoms& atoms) {
  for (Atom& arrow : atoms) {
    if (!arrow.is_one_of(U"→←")) continue;
    const auto is_shaft = [&](const Atom& atom) {
      return atom.is(U'−') && std::abs(atom.axis - arrow.axis) < arrow.size / 20 &&
             x_overlap(atom.box, arrow.box) > arrow.size / 20;
    };
    for (auto shaft = atoms.begin(); (shaft = std::ranges::find_if(atoms, is_shaft)) != atoms.end();) {
      arrow.c = arrow.is_one_of(U"→⟶") ? U'⟶' : U'⟵';
      arrow.box = unite(arrow.box, shaft->box);
      shaft->c = 0;
    }
  }
  std::erase_if(atoms, [](const Atom& atom) { return atom.is(0); });
}

void resolve_fences(Atoms& atoms) {
  Atoms brackets, waiting, lone;
  std::ranges::copy_if(atoms, std::back_inserter(brackets), is_tall_bracket);
  sort_by_x(brackets);
  for (const Atom& bracket : brackets) {
    const auto open =
        std::ranges::find_last_if(waiting, [&](const Atom& other) { return are_a_pair(other, bracket); });
    if (open.empty()) {
      (bracket.role == Role::close ? lone : waiting).push_back(bracket);
      continue;
    }
    enclose(atoms, open.front(), bracket);
    waiting.erase(open.begin());
  }
  const Box all = bounds_of(atoms);
  for (const Atom& open : std::views::reverse(waiting))
    if (open.role == Role::open)
      enclose(atoms, open, {.box = {all.right, 0, all.right, 0}, .size = open.size});
  for (const Atom& close : lone)
    enclose(atoms, {.box = {all.left, 0, all.left, 0}, .size = close.size}, close);
}

}  // namespace bifolio::layout
