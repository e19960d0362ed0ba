#pragma once

#include "layout/tables/draft.h"

namespace bifolio::layout::tables {

// Finds the draft's columns, and gives each phrase of its lines the columns that it lies in.
void divide_columns(const PageContent& page, Draft& draft);

// The column that `x` lies in.
int column_at(const Draft& draft, float x);

}  // namespace bifolio::layout::tables
