#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/text.h"

namespace bifolio::query {

// A word, a number with its separators, an ideograph or a punctuation mark: what a difference is counted in.
struct Word {
  std::uint64_t key = 0;  // Equal for words that differ only in typography. A strike or an exponent is more.
  std::uint32_t begin = 0, end = 0;
  int segment = 0;
  bool is_mark = false, struck = false;
};

void append_words(std::vector<Word>& words, const Text& text, int segment = 0);

std::vector<std::uint64_t> keys_of(std::span<const Word> words);

}  // namespace bifolio::query
