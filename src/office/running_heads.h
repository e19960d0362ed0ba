// A running head is given once, so the number of the page, which differs on each, is no part of its wording.
#pragma once

#include <string_view>

#include "model/text.h"

namespace bifolio::office {

// Stands for a field that shows the page's number, or the count of pages. Unicode keeps it for such uses.
constexpr std::string_view kPageNumber = "\uFDD0";

// The head without each `kPageNumber` and the words that only frame it, as in "Page 2 of 9".
Text without_page_numbers(const Text& head);

}  // namespace bifolio::office
