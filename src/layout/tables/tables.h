#pragma once

#include <vector>

#include "layout/claim.h"

namespace bifolio::layout {

// Runs that do not advance to the right are taken only as the turned headings of an upright table.
std::vector<Claim> find_tables(const PageContent& page, RunIds runs);

// Whether a table that opens a page or a column holds more rows of the one that closed the one before.
bool continues_table(const Block& earlier, const Block& later);

}  // namespace bifolio::layout
