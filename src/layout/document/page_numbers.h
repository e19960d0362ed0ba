#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace bifolio::layout {

// The number in "12", "xiv", "- 12 -", "A-12", "Page 12 of 30" and the like; empty if the text says anything
// else.
std::string_view printed_number(std::string_view text);

// The numbers with which a running head may begin and end. Either is empty if it is none.
std::array<std::string_view, 2> outer_numbers(std::string_view text);

int value_of_number(std::string_view number);  // Arabic or Roman.

// The numbers that may be the page's within a running head: the first word, and those that "Page" or a bar
// introduces. So is the last word if `any_last`, unless it counts something else, as after "Sample" or "no.".
std::vector<std::string_view> page_numbers_in(std::string_view text, bool any_last);

}  // namespace bifolio::layout
