#pragma once

#include <string>
#include <string_view>

namespace bifolio::office {

constexpr int kHighestStart = 1'000'000'000;  // Counting on from here cannot overflow.

// A list's or a note's number in one of Word's number formats, such as "lowerRoman". Others give digits.
std::string show_counter(int number, std::string_view format);

}  // namespace bifolio::office
