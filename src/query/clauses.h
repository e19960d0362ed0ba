// The numbered clauses of a contract or a law that have no heading of their own.
#pragma once

#include <string_view>

#include "model/document.h"

namespace bifolio::query {

// The number of a numbered paragraph, as "7" or "12.3"; empty for any other block.
std::string_view clause_number(const Block& block);

// Whether it is a part of the document in its own right, rather than a step or a reference.
bool is_clause(const Block& block);

}  // namespace bifolio::query
