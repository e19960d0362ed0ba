#pragma once

#include "layout/lines.h"

namespace bifolio::layout {

// Whether the rule lies close under the line from `left` to `right`, and no further.
bool underlines(const Box& rule, const TextLine& line, float left, float right);

// Whether a rule of the page does.
bool is_underlined(const PageContent& page, const TextLine& line, float left, float right);

}  // namespace bifolio::layout
