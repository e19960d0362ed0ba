// The same words under another heading say another thing, so two versions are first divided at the headings
// that they share.
#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "query/version.h"

namespace bifolio::query {

// For each segment, the key of the last heading, at or above it, that both versions have once and in the
// same order; 0 before the first.
struct SharedSections {
  std::vector<std::uint64_t> before, after;
};

SharedSections shared_sections(const Version& before, const Version& after, const std::stop_token& stop);

}  // namespace bifolio::query
