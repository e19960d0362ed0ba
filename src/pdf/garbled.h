#pragma once

#include <span>
#include <vector>

#include "pdf/words.h"

namespace bifolio::pdf {

// Erases the words of each font whose character map is missing or wrong, and returns where they were.
std::vector<Unread> drop_garbled_words(std::vector<Word>& words, const Scene& scene,
                                       std::span<const Alphabet> alphabets);

}  // namespace bifolio::pdf
