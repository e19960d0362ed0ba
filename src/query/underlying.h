// What a passage says that its words do not show: where its links lead, and the numbers that its cells round.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "query/edits.h"

namespace bifolio::query {

// Equal for segments that are the same in these things.
std::uint64_t underlying_key(const Segment& segment, const Scope& scope);

std::vector<Edit> underlying_edits(const Version& before, std::span<const int> old_segments,
                                   const Version& after, std::span<const int> new_segments);

}  // namespace bifolio::query
