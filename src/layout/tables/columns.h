#pragma once

#include "layout/tables/candidate.h"

namespace bifolio::layout::tables {

// Finds the candidate's columns, and gives each phrase of its lines the columns that it lies in.
void divide_columns(const PageContent& page, TableCandidate& candidate);

// Gives each phrase of a line its columns, and parts those that are two cells set close.
void place_in_columns(const PageContent& page, const TableCandidate& candidate, TableLine& line);

// The column that `x` lies in.
int column_at(const TableCandidate& candidate, float x);

}  // namespace bifolio::layout::tables
