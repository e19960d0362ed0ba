#pragma once

#include "layout/claim.h"
#include "layout/lines.h"

namespace bifolio::layout {

// Reads the runs, given in any order and of any direction, as one paragraph: its styled text, lines, box,
// confidence, origin and typography. Cells, tagged elements and the labels of a figure all get their text
// here.
Block compose(const PageContent& page, RunIds runs);

// The same, for text that stands apart from the rest of its page.
Block compose_aside(const PageContent& page, RunIds runs, Aside aside);

// The same for lines that are already known.
Block compose_lines(const PageContent& page, std::span<const TextLine> lines);

// Reads the lines as code: unstyled, with their breaks, blank lines and indentation.
Block compose_code(const PageContent& page, std::span<const TextLine> lines);

// How most of the text is set. It is bold or italic only if nearly all of it is.
Typography typography_of(const PageContent& page, std::span<const TextLine> lines);

// Adds the text and lines of `later` to `block`, after `separator`.
void append_block(Block& block, const Block& later, std::string_view separator);

}  // namespace bifolio::layout
