#pragma once

#include "layout/tables/phrases.h"

namespace bifolio::layout::tables {

// Sets `in_paragraph`. The phrases are sorted from the top down, and are slices of `ordered`, which holds
// the runs line by line.
void mark_paragraphs(const PageContent& page, RunIds ordered, std::span<Phrase> phrases);

}  // namespace bifolio::layout::tables
