#pragma once

#include "layout/math/bands.h"

namespace bifolio::layout {

// The bands that hold words, for asking what lies around a formula. Browsers draw the formulas of a page
// after all its text, so neighbours in the stream would not do.
class Neighbours {
 public:
  Neighbours(const PageContent& page, std::span<const MathBand> bands);

  bool has_text_beside(const MathBand& band) const;

  // A line of a paragraph can be all formula, and then it starts where the lines next to it do.
  bool is_in_paragraph(const MathBand& band) const;

 private:
  std::span<const MathBand* const> near(const MathBand& band) const;

  std::vector<const MathBand*> text_;  // From top to bottom.
  float line_gap_ = 0;                 // Ems between the letters of two lines of a paragraph, at most.
};

}  // namespace bifolio::layout
