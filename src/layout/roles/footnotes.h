#pragma once

#include <span>
#include <vector>

#include "layout/analysis/analysis.h"

namespace bifolio::layout {

// Which of the blocks, given column by column, are the notes at the foot of a column.
std::vector<bool> find_footnotes(const PageAnalysis& analysis, std::span<const Block> blocks);

// The number or sign with which a note opens, raised or not; empty if it has none.
std::string_view note_mark_of(const Block& note);

}  // namespace bifolio::layout
