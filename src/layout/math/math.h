#pragma once

#include <string>
#include <vector>

#include "layout/analysis/analysis.h"

namespace bifolio::layout {

// Displayed formulas, whether typeset or scanned.
std::vector<Claim> propose_formulas(const PageAnalysis& analysis);

// Those among the runs of a text layer.
std::vector<Claim> find_formulas(const PageContent& page, RunIds runs);

// Word and browsers tag a displayed formula as a paragraph, or as several. This puts the formula in their
// place.
void rewrite_tagged_formulas(const PageContent& page, RunIds runs, std::vector<Claim>& tagged);

// The runs [begin, end) of a line are one formula.
struct InlineFormula {
  int begin = 0, end = 0;
  std::string tex;
  std::string before, after;  // What the first and last runs hold besides, such as a comma of the sentence.
};

using InlineFormulas = std::vector<InlineFormula>;

// Those of each line of a paragraph, or nothing at all where it has no mathematics. A formula that goes on
// in the next line has a part in each.
std::vector<InlineFormulas> find_inline_formulas(const PageContent& page, std::span<const TextLine> lines);

// Whether a run that is drawn next belongs to the line, though it stands well above or below it: a script of
// a script, a limit, or a term of a fraction.
bool hangs_in_formula(const PageContent& page, const TextLine& piece, const Run& run);

// The tall bracket that is open after `run`, given the one that was open before it. Either may be null.
const Run* bracket_open_after(const Run* bracket, const Run& run);

// Whether a run that is drawn next is an entry of the matrix which that bracket opens in the line.
bool is_in_matrix(const Run& bracket, const TextLine& piece, const Run& run);

}  // namespace bifolio::layout
