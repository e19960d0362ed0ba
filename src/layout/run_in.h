#pragma once

#include <optional>

#include "layout/lines.h"

namespace bifolio::layout {

// Splits off a heading that shares the first line of its paragraph: "Abstract—We show", a numbered title in
// bold or italics, or a bold phrase that a wide space follows.
std::optional<TextLine> take_run_in_heading(const PageContent& page, TextLine& first_line);

}  // namespace bifolio::layout
