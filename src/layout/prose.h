#pragma once

#include <vector>

#include "layout/claim.h"

namespace bifolio::layout {

// Reads runs that advance to the right as paragraphs, list items, code, captions and footnotes, and puts them
// in reading order together with `others`, the tables, figures and formulas of the page.
std::vector<Block> read_prose(const PageContent& page, RunIds runs, std::vector<Claim> others);

}  // namespace bifolio::layout
