// A displayed formula is a band of symbols that stands apart from the lines around it. Every producer draws a
// formula in one go, so its glyphs follow each other in the content stream however they are stacked.
#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "layout/line_text.h"
#include "layout/lines.h"
#include "layout/markers.h"
#include "layout/math/bands.h"
#include "layout/math/doubts.h"
#include "layout/math/math.h"
#include "layout/math/neighbours.h"
#include "layout/math/numbers.h"
#include "layout/math/parse.h"
#include "layout/math/recognized.h"
#include "layout/math/row.h"
#include "layout/math/spelling.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

using tex::Role;

constexpr float kRowGap = 1.6f;     // Ems between two rows of a formula, at most.
constexpr float kItemIndent = 3;    // Ems from the start of an item's number to its text, at most.
constexpr float kQuad = 0.9f;       // Ems. Wider than any space of a sentence.
constexpr float kNumberGap = 0.6f;  // Ems to a number that has a line of its own.
constexpr float kDoubtful = 0.5f;   // A confidence.
constexpr std::size_t kFewestAtoms = 3, kLongestConnective = 2;
constexpr int kSymbolsForAWord = 8;  // A formula may hold a word, such as "if", for so many symbols,
constexpr int kWordsInCases = 4;     // and these more when it is tall, numbered or has a condition.

struct Display {
  std::vector<int> runs;
  Box box;
  float size = 0;
  std::vector<Atoms> rows;
  std::string number;
};

bool may_be_formula(const PageContent& page, const Run& run) {
  return is_mathematical(page, run) || (run.text.contains('=') && !is_scanned(run));
}

// The quick test, which turns away nearly every line of prose before it is cut into atoms.
bool is_mostly_symbols(const PageContent& page, RunIds runs) {
  return std::ranges::any_of(runs, [&](int id) { return may_be_formula(page, page.runs[id]); }) &&
         3 * count_text_words(page, runs) <= 2 * std::ssize(runs);
}

struct Census {
  int words = 0, symbols = 0, variables = 0, math_glyphs = 0, relations = 0, operators = 0, typewritten = 0;
  bool has_condition = false;  // Words that a quad sets off from an equation, such as "for all".
};

// `atoms` come from left to right, here and below.
bool is_free_word(const Atoms& atoms, std::size_t i, float size) {
  if (!atoms[i].is_prose() || atoms[i].size < kSmaller * size) return false;
  return i + 1 == atoms.size() || atoms[i + 1].role == Role::punctuation ||
         (atoms[i + 1].role != Role::relation && atoms[i + 1].box.left > atoms[i].box.right + size / 5);
}

Census census_of(const Atoms& atoms, float size) {
  Census census;
  int words_before_set = kNone;
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    const Atom& atom = atoms[i];
    if (is_free_word(atoms, i, size)) {
      census.has_condition |= census.words == 0 && census.relations > 0 && census.math_glyphs > 0 &&
                              atom.box.left > atoms[i - 1].box.right + kQuad * size;
      ++census.words;
    }
    // The braces of a set may hold any number of words.
    if (atom.is(U'{') && atom.math_font) words_before_set = census.words;
    if (atom.is(U'}') && words_before_set != kNone) census.words = std::exchange(words_before_set, kNone);
    census.symbols += !atom.is_prose() && atom.role != Role::digit && atom.role != Role::punctuation;
    census.variables += atom.is_variable();
    census.math_glyphs += atom.math_font;
    census.relations += atom.role == Role::relation && !atom.is(U':');
    census.operators += atom.role == Role::big || atom.role == Role::binary;
    census.typewritten += atom.face == tex::Face::mono;
  }
  return census;
}

bool opens_list_item(const Atoms& atoms) {
  const bool spaced = atoms[1].box.left > atoms[0].box.right + atoms[0].size / 4;
  return (spaced && (atoms[0].c == kReplacementCharacter ||
                     (is_bullet(atoms[0].c) && !atoms[0].is_one_of(U"-−+→⇒")))) ||
         (atoms[0].role == Role::digit && atoms[1].is_one_of(U".):") && atoms[2].spaced);
}

// The atoms of the words that tie a row to the one above, such as "and" or "subject to".
std::size_t connective_length(const Atoms& row) {
  if (const std::size_t length = abbreviation_length(row))
    return length < row.size() && row[length].role != Role::punctuation ? length : 0;
  const std::size_t words = std::ranges::find_if_not(row, &Atom::is_prose) - row.begin();
  const bool is_set_off = words > 0 && words <= kLongestConnective && words < row.size() &&
                          row[words].box.left > row[words - 1].box.right + kQuad * row[0].size;
  return is_set_off && is_lower(row[0].c) ? words : 0;
}

bool reads_as_formula(const Atoms& atoms, const MathBand& band, bool numbered) {
  if (atoms.size() < kFewestAtoms || atoms.size() > kMostAtoms) return false;
  const Census has = census_of(atoms, band.size);
  if (has.typewritten > has.math_glyphs) return false;
  if (numbered) return has.variables + has.relations > 0 && has.words <= has.symbols + kWordsInCases;
  const bool tall = band.is_tall();
  if (opens_list_item(atoms) || (!tall && is_free_word(atoms, 0, band.size))) return false;
  if (has.words > has.symbols / kSymbolsForAWord + (tall || has.has_condition ? kWordsInCases : 0))
    return false;
  if (has.math_glyphs == 0 && atoms.size() == kFewestAtoms)
    return false;  // As likely a stray limit or a label.
  if (has.relations > 0) return has.variables > 0 || (tall && has.math_glyphs > 0);
  return has.math_glyphs > 0 && has.operators > 0 && has.variables > (tall ? 0 : 1);
}

// `above` is the formula that was drawn just before the band, if any.
std::optional<Display> read_band(const PageContent& page, const MathBand& band, const Neighbours& around,
                                 const Display* above) {
  if (band.runs.size() > kMostAtoms || !is_mostly_symbols(page, band.runs)) return {};
  std::vector<int> runs(band.runs.begin(), band.runs.end());
  std::string number = take_equation_number(page, runs);
  const bool numbered = !number.empty();
  const bool in_paragraph = !numbered && around.is_in_paragraph(band);
  if ((!numbered && around.has_text_beside(band)) || (in_paragraph && !above && !band.is_tall())) return {};
  Atoms atoms = atoms_of(page, runs);
  sort_by_x(atoms);
  const bool is_next_row = above && band.box.left > above->box.left - kItemIndent * band.size;
  const std::size_t connective = is_next_row ? connective_length(atoms) : 0;
  if (!reads_as_formula({atoms.begin() + connective, atoms.end()}, band, numbered)) return {};
  const float indent = atoms[0].box.left - band.box.left;
  std::vector<Atoms> rows = split_rows(parse_formula(page, std::move(atoms)));
  // A line of text may be as tall as a display, and an item of a list has a number in brackets too.
  const auto opens_with_word = [&](const Atoms& row) { return is_free_word(row, 0, band.size); };
  const auto has_word = [&](const Atoms& row) { return census_of(row, band.size).words > 0; };
  const bool is_item = indent > 0 && indent < kItemIndent * band.size;
  const bool is_text = ((!numbered || rows.size() > 1) && std::ranges::any_of(rows, opens_with_word)) ||
                       ((in_paragraph || is_item) && std::ranges::any_of(rows, has_word));
  if (rows.empty() || (is_text && connective == 0)) return {};
  return Display{
      {band.runs.begin(), band.runs.end()}, band.box, band.size, std::move(rows), std::move(number)};
}

bool are_aligned(const Atoms& upper, const Atoms& lower) {
  const auto a = first_relation(upper), b = first_relation(lower);
  return a != upper.end() && b != lower.end() && std::abs(a->box.left - b->box.left) < a->size / 20;
}

// A long formula is broken at an operator, which ends one row or begins the next. The equations of a system
// are aligned, and have one number or none.
bool carries_on(const Display& earlier, const Display& later) {
  const float gap = later.box.top - earlier.box.bottom;
  return (earlier.number.empty() || later.number.empty()) && gap > -later.size &&
         gap < kRowGap * later.size && x_overlap(earlier.box, later.box) > 0 &&
         (later.rows.front().front().is_operator() || earlier.rows.back().back().is_operator() ||
          connective_length(later.rows.front()) > 0 || are_aligned(earlier.rows.back(), later.rows.front()));
}

void extend(Display& display, Display later) {
  display.runs.append_range(later.runs);
  display.rows.append_range(later.rows | std::views::as_rvalue);
  display.box = unite(display.box, later.box);
  display.number += later.number;
}

// The one number of several rows stands beside their middle, and is drawn before or after them all.
bool take_number(const PageContent& page, Display& display, const MathBand& band) {
  if (!display.number.empty() || y_overlap(display.box, band.box) < -kNumberGap * band.size ||
      !is_equation_number(page, band.runs))
    return false;
  display.number = plain_text(page, band.runs);
  display.runs.append_range(band.runs);
  display.box = unite(display.box, band.box);
  return true;
}

// A display would set these fractions large.
void mark_small_fractions(Atoms& row) {
  const Level level = level_of(row);
  for (Atom& atom : row)
    if (atom.text.starts_with("\\frac") && atom.size < kSmaller * level.size &&
        std::abs(atom.axis - level.axis) < level.size / 10)
      atom.text.insert(1, "t");
}

Claim claim_of(const PageContent& page, Display display) {
  std::ranges::for_each(display.rows, mark_small_fractions);
  Block block{.kind = BlockKind::formula, .description = std::move(display.number), .box = display.box};
  block.text.append(
      write_rows(display.rows, std::ranges::any_of(std::span(display.rows).subspan(1), connective_length)),
      {.math = true});
  if (is_doubtful(page, display.rows, block.text.plain)) block.confidence = kDoubtful;
  block.lines = {{0, static_cast<std::uint32_t>(block.text.plain.size()), block.box}};
  block.type.size = display.size;
  return {std::move(block), std::move(display.runs)};
}

}  // namespace

std::vector<Claim> propose_formulas(const PageAnalysis& analysis) {
  return analysis.origin == Origin::ocr ? find_recognized_formulas(analysis)
                                        : find_formulas(analysis.page, analysis.runs);
}

std::vector<Claim> find_formulas(const PageContent& page, RunIds runs) {
  if (std::ranges::none_of(runs, [&](int id) { return may_be_formula(page, page.runs[id]); })) return {};

  const std::vector<MathBand> bands = find_bands(page, runs);
  std::vector<Display> displays;
  bool follows_formula = false;
  const MathBand* before = nullptr;  // The last band that is no part of a formula.
  const Neighbours around(page, bands);
  for (const MathBand& band : bands) {
    if (follows_formula && take_number(page, displays.back(), band)) continue;
    std::optional<Display> display =
        read_band(page, band, around, follows_formula ? &displays.back() : nullptr);
    const bool found = display.has_value();
    if (found && follows_formula && carries_on(displays.back(), *display))
      extend(displays.back(), std::move(*display));
    else if (found)
      displays.push_back(std::move(*display));
    if (!found)
      before = &band;
    else if (before && take_number(page, displays.back(), *before))
      before = nullptr;
    follows_formula = found;
  }
  const auto claimed = [&](Display& display) { return claim_of(page, std::move(display)); };
  return displays | std::views::transform(claimed) | std::ranges::to<std::vector>();
}

}  // namespace bifolio::layout
