// Cuts a selection into portions that each fit a budget of tokens. A cut falls between blocks; only a block
// that could never fit is split, a table between rows and text between sentences.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "query/selection.h"

namespace bifolio::query {

// A place in a selection. It holds numbers that no request changes, so it is good in another process too.
struct Position {
  static constexpr int kPageStart = 0, kScannedLines = -1;

  int page = 0;
  int block = kPageStart;
  int row = 0, byte = 0;

  bool operator==(const Position&) const = default;
};

struct Budget {
  std::size_t tokens = 0;
  std::function<std::string(std::span<const Piece>)> write;  // The text that must fit.
  bool repeat_headers = true;
};

struct Portion {
  Selection pieces;
  std::optional<Position> next;  // Absent after the last portion.
};

// Always makes progress, so a budget of a few tokens may be passed. Stops before a page that is pending.
Portion take(const Selection& selection, const std::optional<Position>& from, const Budget& budget);

// All the portions, in time that grows only with their length. No page may be pending.
void for_each_portion(const Selection& selection, const Budget& budget,
                      const std::function<void(const Selection&)>& visit);

// The largest count up to `most` that fits, found in few trials of which none is much too large.
std::size_t most_that_fit(std::size_t most, const std::function<bool(std::size_t)>& fits);

// How many of `count` items a reply can have, given the reply that has so many. At least one, if there is
// one.
std::size_t count_within(std::size_t count, std::size_t tokens,
                         const std::function<std::string(std::size_t)>& reply);

}  // namespace bifolio::query
