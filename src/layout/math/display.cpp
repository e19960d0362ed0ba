// A displayed formula is a band of symbols that stands apart from the lines around it. Every producer draws a
// formula in one go, so its glyphs follow each other in the content stream however they are stacked.
#include <algorithm>
#include <cmath>
#include <optional>

#include "layout/compose.h"
#include "layout/line_text.h"
#include "layout/math/bands.h"
#include "layout/math/math.h"
#include "layout/math/parse.h"
#include "layout/math/row.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

using tex::Role;

constexpr float kNumberGap = 0.7f;      // Ems between a formula and its number, at least.
constexpr std::size_t kNumberRuns = 6;  // "(", "A", ".", "1", "b", ")" when each has its own font.
constexpr float kLineGap = 0.55f;       // Ems between the letters of two lines of a paragraph, at most.
constexpr float kRowGap = 1.6f;         // The same between two rows of a formula.
constexpr float kWidestGap = 8;         // Ems. Symbols further apart are cells or labels.
constexpr int kSymbolsForAWord = 6;     // A formula may hold a word, such as "if", for so many symbols.

struct Display {
  std::vector<int> runs;
  Box box;
  float size = 0;
  std::vector<Atoms> rows;
  std::string number;
};

bool is_number(std::string_view text) {
  return text.size() >= 3 && text.size() <= 12 && text.front() == '(' && text.back() == ')' &&
         std::ranges::any_of(text, is_digit) && std::ranges::count_if(text, is_lower) <= 1 &&
         text.find_first_of("+=,") == text.npos;
}

// Removes an equation's number from either end of its runs, and returns it.
std::string take_number(const PageContent& page, std::vector<int>& runs) {
  std::ranges::stable_sort(runs, {}, [&](int id) { return page.runs[id].box.left; });
  for (std::size_t count = 1; count <= std::min(kNumberRuns, runs.size()); ++count)
    for (const bool at_end : {true, false}) {
      const RunIds part = at_end ? RunIds(runs).last(count) : RunIds(runs).first(count);
      const std::string text = plain_text(page, part);
      if (!is_number(text)) continue;
      const Run& edge = page.runs[at_end ? part.front() : part.back()];
      const auto crowds = [&](int id) {
        return !std::ranges::contains(part, id) &&
               x_overlap(page.runs[id].box, edge.box) > -kNumberGap * edge.size &&
               y_overlap(body_of(page.runs[id]), body_of(edge)) > 0;
      };
      if (std::ranges::any_of(runs, crowds)) continue;
      runs.erase(at_end ? runs.end() - count : runs.begin(), at_end ? runs.end() : runs.begin() + count);
      return text;
    }
  return {};
}

bool may_be_formula(const PageContent& page, const Run& run) {
  return is_mathematical(page, run) || (run.text.size() < 12 && run.text.contains('='));
}

// The quick test, which turns away nearly every line of prose before it is cut into atoms.
bool is_mostly_symbols(const PageContent& page, RunIds runs) {
  int words = 0;
  bool marked = false;
  for (const int id : runs) {
    const Run& run = page.runs[id];
    if (is_scanned(run)) return false;
    marked |= may_be_formula(page, run);
    words += run.text.size() > 2 && !is_mathematical(page, run) && is_letter(first_code_point(run.text));
  }
  return marked && 2 * words <= std::ssize(runs);
}

bool has_wide_gap(const Atoms& atoms, float size) {
  float right = atoms[0].box.right;
  for (const Atom& atom : atoms) {
    if (atom.box.left - right > kWidestGap * size) return true;
    right = std::max(right, atom.box.right);
  }
  return false;
}

// `atoms` come from left to right.
bool reads_as_formula(const Atoms& atoms, const Band& band, bool numbered) {
  const bool tall = band.box.height() > 1.8f * band.size;
  int words = 0, symbols = 0, variables = 0, math_glyphs = 0, relations = 0, operators = 0;
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    const Atom& atom = atoms[i];
    const bool applied =
        i + 1 < atoms.size() && !atoms[i + 1].spaced && atoms[i + 1].role != Role::punctuation;
    words += atom.is_prose() && atom.size >= kSmaller * band.size && !applied;
    symbols += !atom.is_prose() && atom.role != Role::digit && atom.role != Role::punctuation;
    variables += atom.is_variable() && (atom.math_font || atom.face == tex::Face::italic || atom.c > 0x7F);
    math_glyphs += atom.math_font;
    relations += atom.role == Role::relation && !atom.is(U':');
    operators += atom.role == Role::big || atom.role == Role::binary;
    if (atom.face == tex::Face::mono && math_glyphs == 0) return false;
  }
  if (atoms.size() < 3) return false;
  if (numbered) return (variables > 0 || math_glyphs > 0 || relations > 0) && words <= 2 + symbols;
  const bool opens_with_word =
      atoms[0].is_prose() && atoms[1].spaced && atoms[1].role != Role::relation && !tall;
  const bool opens_item = atoms[0].is_one_of(U"•◦▪■") ||
                          (atoms[0].role == Role::digit && atoms[1].is_one_of(U".):") && atoms[2].spaced);
  if (opens_with_word || opens_item || has_wide_gap(atoms, band.size)) return false;
  if (words > symbols / kSymbolsForAWord + (tall && math_glyphs > 0 ? 3 : 0)) return false;
  if (math_glyphs == 0)
    return relations > 0 &&
           (variables > 0 || (words == 0 && operators > 0 && std::ranges::any_of(atoms, &Atom::is_variable)));
  return (variables > 0 || tall) && (relations > 0 || (operators > 0 && (tall || variables > 1)));
}

// A line of a paragraph can be all formula, and then it starts where its neighbours do.
bool is_line_of(const Band& band, const Band& text) {
  return -y_overlap(band.box, text.box) < kLineGap * band.size && text.box.width() > band.box.width() &&
         band.box.left < text.box.left + band.size / 3 && band.box.left > text.box.left - 3 * band.size;
}

std::optional<Display> read_band(const PageContent& page, std::span<const Band> bands, std::size_t i,
                                 bool follows_formula) {
  const Band& band = bands[i];
  if (band.runs.size() > kMostAtoms || !(band.size > 0) || !is_mostly_symbols(page, band.runs)) return {};
  std::vector<int> runs(band.runs.begin(), band.runs.end());
  std::string number = take_number(page, runs);
  Atoms atoms = atoms_of(page, runs);
  if (atoms.size() > kMostAtoms || !reads_as_formula(atoms, band, !number.empty())) return {};
  const auto is_text = [&](const Band& other) {
    return !is_mostly_symbols(page, other.runs) && is_line_of(band, other);
  };
  if (number.empty() && !follows_formula &&
      ((i > 0 && is_text(bands[i - 1])) || (i + 1 < bands.size() && is_text(bands[i + 1]))))
    return {};
  return Display{{band.runs.begin(), band.runs.end()},
                 band.box,
                 band.size,
                 split_rows(parse_formula(page, std::move(atoms))),
                 std::move(number)};
}

bool is_operator(const Atom& atom) { return atom.role == Role::relation || atom.role == Role::binary; }

// A long formula is broken at an operator, which ends one row or begins the next.
bool carries_on(const Display& earlier, const Display& later) {
  if (earlier.rows.empty() || later.rows.empty() || (!earlier.number.empty() && !later.number.empty()))
    return false;
  const float gap = later.box.top - earlier.box.bottom;
  return gap > -later.size && gap < kRowGap * later.size && x_overlap(earlier.box, later.box) > 0 &&
         (is_operator(later.rows[0][0]) || is_operator(earlier.rows.back().back()));
}

std::string write_rows(std::vector<Atoms> rows) {
  if (rows.size() == 1) return write_row(std::move(rows[0]));
  std::string tex;
  for (Atoms& row : rows) {
    const auto relation = std::ranges::find_if(row, [size = largest_size(row)](const Atom& atom) {
      return atom.role == Role::relation && atom.size >= kSmaller * size;
    });
    const auto split = relation == row.end() || is_operator(row[0]) ? row.begin() : relation;
    tex += fmt::format("{}{} &{}", tex.empty() ? "" : " \\\\ ", write_row({row.begin(), split}),
                       write_row({split, row.end()}));
  }
  return "\\begin{aligned} " + tex + " \\end{aligned}";
}

Claim claim_of(Display display) {
  Block block{.kind = BlockKind::formula, .description = std::move(display.number), .box = display.box};
  block.text.append(write_rows(std::move(display.rows)), {.math = true});
  block.lines = {{0, static_cast<std::uint32_t>(block.text.plain.size()), block.box}};
  block.type.size = display.size;
  return {std::move(block), std::move(display.runs)};
}

std::vector<Claim> find_typeset(const PageContent& page, RunIds runs) {
  if (std::ranges::none_of(runs, [&](int id) { return may_be_formula(page, page.runs[id]); })) return {};
  const std::vector<Band> bands = find_bands(page, runs);
  std::vector<Display> displays;
  bool follows_formula = false;
  for (std::size_t i = 0; i < bands.size(); ++i) {
    std::optional<Display> display = read_band(page, bands, i, follows_formula);
    if (!display && follows_formula && displays.back().number.empty() &&
        bands[i].runs.size() <= kNumberRuns) {
      // A formula that fills its column has its number on a line of its own.
      Display& last = displays.back();
      if (const std::string text = plain_text(page, bands[i].runs); is_number(text)) {
        last.number = text;
        last.runs.insert(last.runs.end(), bands[i].runs.begin(), bands[i].runs.end());
        last.box = unite(last.box, bands[i].box);
        continue;
      }
    }
    if (display && follows_formula && carries_on(displays.back(), *display)) {
      Display& last = displays.back();
      last.runs.insert(last.runs.end(), display->runs.begin(), display->runs.end());
      std::ranges::move(display->rows, std::back_inserter(last.rows));
      last.box = unite(last.box, display->box);
      last.number += display->number;
    } else if (display) {
      displays.push_back(std::move(*display));
    }
    follows_formula = display.has_value();
  }
  std::vector<Claim> claims;
  for (Display& display : displays) claims.push_back(claim_of(std::move(display)));
  return claims;
}

// In pixels the formula has been found already. Its text is TeX only where a formula model has read it.
std::vector<Claim> find_recognized(const PageContent& page, RunIds runs) {
  std::vector<Claim> claims;
  std::vector<int> free(runs.begin(), runs.end());
  for (const Region& region : page.regions) {
    if (region.kind != Region::Kind::formula) continue;
    const auto inside = std::ranges::stable_partition(
        free, [&](int id) { return !region.box.contains(page.runs[id].box.center()); });
    Claim& claim = claims.emplace_back(Block{}, std::vector(inside.begin(), inside.end()));
    free.erase(inside.begin(), inside.end());
    std::vector<int> symbols = claim.runs;
    const std::string number = take_number(page, symbols);
    claim.block = compose(page, symbols);
    claim.block.kind = BlockKind::formula;
    claim.block.origin = Origin::ocr;
    claim.block.box = region.box;
    claim.block.description = number;
    if (region.text.empty()) continue;
    claim.block.text = {};
    claim.block.text.append(region.text, {.math = true});
    claim.block.lines.clear();
  }
  return claims;
}

}  // namespace

std::vector<Claim> find_formulas(const PageContent& page, RunIds runs) {
  return page.scanned_lines.empty() && page.regions.empty() ? find_typeset(page, runs)
                                                            : find_recognized(page, runs);
}

}  // namespace bifolio::layout
