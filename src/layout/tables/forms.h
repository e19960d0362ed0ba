// A form is ruled like a table, but each row has boxes of its own, and each box a label with its value.
#pragma once

#include <vector>

#include "layout/tables/features.h"

namespace bifolio::layout::tables {

constexpr std::string_view kBoxedForm = "not_table.boxed_form";

// Whether a grid's rows share so few borders that most of its cells span columns.
bool is_boxed_form(const TableFeatures& table);

// A paragraph for each small box of the form, row by row, with its row as its column. The text of larger ones
// is left to flow.
std::vector<Claim> read_fields(const TablePage& page, const TableCandidate& form);

}  // namespace bifolio::layout::tables
