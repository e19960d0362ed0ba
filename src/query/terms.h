// The words that search compares: without case, accents or width, and each ideograph or syllable by itself.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/text.h"

namespace bifolio::query {

struct Term {
  std::uint64_t key = 0;
  std::uint64_t stem = 0;  // The same for an English word's plural, -ing and -ed.
  // The stem of this and the next term as one word, where they touch or a hyphen links them.
  std::uint64_t joined = 0;
  std::uint32_t begin = 0, end = 0;
};

// What is struck, raised or lowered is a term of its own, so 2¹²⁸ is not 2128.
void append_terms(std::vector<Term>& terms, const Text& text);

// Terms that must come in a row.
struct Clause {
  std::vector<Term> terms;
  float weight = 1;
  bool quoted = false;  // A hit must have it, uninflected.
  std::string text;     // As it was asked; empty for a clause that only improves the ranking.

  bool matches(std::span<const Term> from) const;
};

// Fails with `bad_argument` when there is nothing to look for.
std::vector<Clause> parse_query(std::string_view query);

}  // namespace bifolio::query
