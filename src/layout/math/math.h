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

// `line` holds the runs of one line of text from left to right, with their super- and subscripts.
std::vector<InlineFormula> find_inline_formulas(const PageContent& page, RunIds line);

}  // namespace bifolio::layout
