// How far a measure may be trusted. A text layer states sizes and positions; OCR estimates them from the ink.
#pragma once

#include "model/document.h"

namespace bifolio::layout {

struct Tolerances {
  bool estimated = false;  // Then weights and fonts are guesses too.

  // Shares of a size.
  float same_size = 0;            // Between two lines.
  float same_block_size = 0;      // Between two parts of a paragraph.
  float size_in_sentence = 0;     // How far it may change within one.
  float larger = 0, smaller = 0;  // Multiples at which type differs from the body.

  // In ems.
  float indent = 0;       // The ink of an opening bracket starts well in.
  float extra_space = 0;  // Beyond the leading, between paragraphs.
  float row_space = 0;    // The same between the rows of a table.
};

inline constexpr Tolerances kExact{.same_size = 0.06f,
                                   .same_block_size = 0.05f,
                                   .size_in_sentence = 0.22f,
                                   .larger = 1.07f,
                                   .smaller = 0.88f,
                                   .indent = 0.55f,
                                   .extra_space = 0.17f,
                                   .row_space = 0.22f};

inline constexpr Tolerances kEstimated{.estimated = true,
                                       .same_size = 0.15f,
                                       .same_block_size = 0.2f,
                                       .size_in_sentence = 0.42f,
                                       .larger = 1.15f,
                                       .smaller = 0.85f,
                                       .indent = 0.95f,
                                       .extra_space = 0.38f,
                                       .row_space = 0.44f};

inline const Tolerances& tolerances_of(Origin origin) { return origin == Origin::ocr ? kEstimated : kExact; }

}  // namespace bifolio::layout
