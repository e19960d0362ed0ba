#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "model/text.h"

namespace bifolio::query {

// Where the sentence or line that starts at `from` ends, with the spaces after it.
std::size_t sentence_end(std::string_view text, std::size_t from);

// `size`, or a little less so as not to split a character.
std::size_t whole_characters(std::string_view text, std::size_t size);

// Where to cut within `size` bytes: after a sentence, or else after a word, unless that loses half of them.
std::size_t best_cut(std::string_view text, std::size_t size);

// The text flattened, and if it has more than `size` bytes, its start or its end with an ellipsis.
Text opening_of(const Text& text, std::size_t size);
Text ending_of(const Text& text, std::size_t size);
std::string opening_of(std::string_view text, std::size_t size);

}  // namespace bifolio::query
