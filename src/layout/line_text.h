#pragma once

#include "layout/lines.h"

namespace bifolio::layout {

struct InlineFormula;

// Of the letters. A bold heading may still hold a symbol or a note mark that is not bold.
constexpr float kNearlyAll = 0.9f;

// Whether most letters are Arabic or Hebrew.
bool reads_right_to_left(const PageContent& page, RunIds runs);

// The runs of a line, given from left to right, in the order in which they are read.
std::vector<int> logical_order(const PageContent& page, RunIds runs, bool right_to_left);

// Whether nearly all of the runs are in a fixed-pitch font.
bool is_fixed_pitch(const PageContent& page, RunIds runs);

// Whether the whole page is, so that such a font does not mark code.
bool is_typewritten(const PageContent& page);

// The styled text of one line, with its formulas as TeX.
Text line_text(const PageContent& page, const TextLine& line, bool right_to_left,
               std::span<const InlineFormula> formulas);

// The same without styles or formulas, for rules that look at wording.
std::string plain_text(const PageContent& page, RunIds runs);

bool is_raised(const Run& run, const TextLine& line);

// Appends a space that takes the style of both sides where they agree, so that a phrase stays one span.
void append_space(Text& text, const Style& next);

}  // namespace bifolio::layout
