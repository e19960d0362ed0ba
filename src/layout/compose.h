#pragma once

#include "layout/claim.h"

namespace bifolio::layout {

// Reads the runs, given in any order, as one paragraph: its styled text, lines, box, confidence, origin and
// typography. Cells, tagged elements and the labels of a figure all get their text here.
Block compose(const PageContent& page, RunIds runs);

}  // namespace bifolio::layout
