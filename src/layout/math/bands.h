// Cuts a page's runs into the units that may be displayed formulas.
#pragma once

#include <vector>

#include "layout/claim.h"

namespace bifolio::layout {

// Runs that were drawn one after another and hang together in height: a line of text, or a formula with its
// fractions, limits and number.
struct MathBand {
  RunIds runs;
  Box box;
  float size = 0;

  bool is_tall() const;  // Taller than any line of text.
};

std::vector<MathBand> find_bands(const PageContent& page, RunIds runs);

// The runs that look like words of prose, unlike "max" and "s.t.".
int count_text_words(const PageContent& page, RunIds runs);

}  // namespace bifolio::layout
