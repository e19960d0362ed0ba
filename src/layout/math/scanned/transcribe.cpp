#include "layout/math/scanned/transcribe.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "layout/math/doubts.h"
#include "layout/math/parse.h"
#include "layout/math/row.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

// In ems.
constexpr float kBearing = 0.02f;
constexpr float kLetterGap = 0.17f;  // Within a word.
constexpr float kSameBaseline = 0.14f;
constexpr float kBarThickness = 0.04f;
constexpr float kDoubtful = 0.5f;  // A confidence.

bool is_roman(const Run& run) {
  return std::ranges::all_of(run.text, [](unsigned char c) { return c < 0x80 && is_letter(c); });
}

// Baselines are estimates, and the parser takes a small step for a script.
void level_baselines(std::vector<Run>& runs) {
  const std::vector<Run> estimated = runs;
  for (Run& run : runs) {
    std::vector<float> near;
    for (const Run& other : estimated)
      if (other.size == run.size && !is_stretchy(other) &&
          std::abs(other.baseline - run.baseline) < kSameBaseline * run.size)
        near.push_back(other.baseline);
    std::ranges::sort(near);
    if (!near.empty()) run.baseline = near[near.size() / 2];
  }
}

// Worn brackets look alike, so an unsure one closes what is open.
void match_brackets(std::span<Run> runs) {
  constexpr std::string_view kOpening = "([{", kClosing = ")]}";
  std::vector<std::size_t> open;
  for (Run& run : runs) {
    if (kOpening.contains(run.text)) open.push_back(kOpening.find(run.text));
    if (role_of(run) != tex::Role::close || open.empty()) continue;
    if (run.confidence < kSureOfFormula) run.text = kClosing[open.back()];
    open.pop_back();
  }
}

PageContent as_typeset(const Symbols& symbols) {
  PageContent page{.fonts = {{.math = true}}};
  for (const Run& symbol : symbols) {
    const float y = symbol.box.center().y;
    const auto continues = [&](const Run& word) {
      return is_roman(word) && word.size == symbol.size && !tex::is_function(word.text) &&
             symbol.box.left - word.box.right < kLetterGap * symbol.size &&
             std::abs(word.baseline - symbol.baseline) < kSameBaseline * symbol.size;
    };
    if (is_bar(symbol)) {
      page.rules.push_back(
          Box{symbol.box.left, y, symbol.box.right, y}.grown(0, kBarThickness * symbol.size / 2));
    } else if (const auto word = std::ranges::find_if(page.runs, continues);
               is_roman(symbol) && word != page.runs.end()) {
      word->text += symbol.text;
      word->box.right = symbol.box.right;
    } else {
      page.runs.emplace_back(symbol).font = 0;
    }
  }
  match_brackets(page.runs);
  level_baselines(page.runs);
  for (Run& run : page.runs) {
    if (is_stretchy(run)) continue;
    run.box = Box{run.box.left, run.baseline - 0.8f * run.size, run.box.right, run.baseline + 0.2f * run.size}
                  .grown(kBearing * run.size, 0);
  }
  return page;
}

}  // namespace

ScannedFormula transcribe(const Symbols& symbols) {
  const PageContent page = as_typeset(symbols);
  std::vector<int> all(page.runs.size());
  std::ranges::iota(all, 0);
  const std::vector<Atoms> rows = split_rows(parse_formula(page, atoms_of(page, all)));
  if (rows.empty()) return {};
  ScannedFormula formula{.tex = write_rows(rows), .axis = level_of(rows[0]).axis};
  for (const Run& symbol : symbols) {
    formula.box = unite(formula.box, symbol.box);
    formula.confidence = std::min(formula.confidence, symbol.confidence);
  }
  if (is_doubtful(page, rows, formula.tex)) formula.confidence = std::min(formula.confidence, kDoubtful);
  return formula;
}

}  // namespace bifolio::layout
