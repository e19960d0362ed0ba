#pragma once

#include "layout/rules.h"
#include "layout/tables/features.h"

namespace bifolio::layout::tables {

// The rule that settles whether a candidate is a table. The weaker its evidence, the more it has to look like
// one.
const Rule<TableFeatures>& judge(const TableFeatures& table);

}  // namespace bifolio::layout::tables
