#pragma once

#include "layout/tables/candidate.h"

namespace bifolio::layout::tables {

// Finds the candidate's columns, and gives each phrase of its lines the columns that it lies in.
void divide_columns(const PageContent& page, TableCandidate& candidate);

// The column that `x` lies in.
int column_at(const TableCandidate& candidate, float x);

}  // namespace bifolio::layout::tables
