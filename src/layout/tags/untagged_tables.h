#pragma once

#include <vector>

#include "layout/claim.h"
#include "layout/rules.h"

namespace bifolio::layout {

// Browsers and word processors tag a table that is set with boxes or tabs as so many paragraphs. This puts
// the table in their place.
void find_untagged_tables(const PageContent& page, std::vector<Claim>& tagged, Trace trace);

}  // namespace bifolio::layout
