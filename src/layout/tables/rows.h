#pragma once

#include "layout/tables/draft.h"

namespace bifolio::layout::tables {

// Groups the lines of a draft whose columns are known into rows.
void divide_rows(const PageContent& page, Draft& draft);

}  // namespace bifolio::layout::tables
