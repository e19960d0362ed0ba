// A document prepared for comparison with another.
#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "query/heads.h"
#include "query/scope.h"

namespace bifolio::query {

// The page decides where notes and heads fall in the text, so each is compared among its own kind.
enum class Stream : std::uint8_t { text, notes, heads };

struct Version {
  Version(const Document& document, const Scope& scope, const Heads& heads, const std::stop_token& stop);

  // Without what follows from the pagination. A head has words only the first time that it stands.
  std::span<const Word> words_of(int segment) const {
    return std::span(words).subspan(starts[segment], starts[segment + 1] - starts[segment]);
  }
  std::vector<Word> words_of(std::span<const int> some) const;

  const Scope& scope;
  std::vector<Segment> segments;
  std::vector<Stream> streams;
  std::vector<Word> words;
  std::vector<std::size_t> starts;  // Of each segment's words, and one more.
  std::vector<std::uint64_t> keys;  // Equal for segments that say the same.
  bool has_contents = false;        // A table of contents, whose page numbers are not among the words.
};

}  // namespace bifolio::query
