// Whether a line that no rule sets off begins a row, or carries on the cells above it.
#pragma once

#include <cstdint>
#include <vector>

#include "layout/tables/candidate.h"

namespace bifolio::layout::tables {

// `perhaps` is enough where nothing is ruled, and only `certain` divides a row that has rules of its own.
enum class Start : std::uint8_t { no, perhaps, likely, certain };

// One verdict for each of `lines`, which lie between two rules. The first is `certain`.
std::vector<Start> row_starts(const PageContent& page, const TableCandidate& candidate,
                              std::span<const TableLine> lines);

}  // namespace bifolio::layout::tables
