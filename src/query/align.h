#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "query/anchor.h"

namespace bifolio::query {

// Where two sequences differ. One side may be empty.
struct Hunk {
  Extent a, b;

  bool operator==(const Hunk&) const = default;
};

// In order; what lies between two hunks is the same on both sides, and is not empty. The shortest edit script
// when there are few differences, and a good one in nearly linear time when there are many.
std::vector<Hunk> differences(std::span<const std::uint64_t> a, std::span<const std::uint64_t> b,
                              const std::stop_token& stop = {});

// The stretches between the hunks, where the sequences agree.
std::vector<Hunk> agreements(std::span<const Hunk> hunks, int a_size, int b_size);

}  // namespace bifolio::query
