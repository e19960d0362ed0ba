// Small questions about wording that several rules ask.
#pragma once

#include <string>
#include <string_view>

namespace bifolio::layout {

// Whether `word` is one of the space-separated words of `list`.
bool is_listed(std::string_view word, std::string_view list);

// Whether `word` is a single one of the characters; whether it is made of nothing else.
bool is_one_of(std::string_view word, std::u32string_view characters);
bool has_only(std::string_view word, std::string_view characters);

std::string_view leading_letters(std::string_view text);
std::string_view trailing_letters(std::string_view text);

// The letters alone, in lower case: the same for two printings of one title, whatever its number.
std::string letters_of(std::string_view text);

// Two characters of an unspaced script count as one word.
int count_words(std::string_view text);

// Closing quotes, brackets and calls of notes may follow the mark. The stop of "e.g." or "Dr." ends nothing.
bool ends_sentence(std::string_view text);
// A word that no sentence or label ends with: "income,", "pre-", "and".
bool leaves_open(std::string_view word);
bool ends_with_colon(std::string_view text);
bool ends_with_rule(std::string_view text);  // One that is typed, such as a row of equals signs.
bool is_all_capitals(std::string_view text);

// Whether a row of dots leads to a page number or an amount.
bool has_leader(std::string_view text);

}  // namespace bifolio::layout
