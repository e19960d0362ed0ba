#pragma once

#include <span>

#include "layout/analysis/analysis.h"

namespace bifolio::layout {

// Of the body size: the type of notes, captions and labels.
constexpr float kSmallType = 0.94f;

// Gives paragraphs the roles that one page is enough to settle: list item, caption and footnote. The blocks
// come column by column.
void assign_roles(const PageAnalysis& analysis, std::span<Block> blocks);

}  // namespace bifolio::layout
