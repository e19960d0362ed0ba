#pragma once

#include <array>
#include <string_view>

#include "model/document.h"

namespace bifolio::layout {

// The number in "12", "xiv", "- 12 -", "A-12", "Page 12 of 30" and the like; empty if the text says anything
// else.
std::string_view printed_number(std::string_view text);

// The numbers with which a running head may begin and end. Either is empty if it is none.
std::array<std::string_view, 2> outer_numbers(std::string_view text);

int value_of_number(std::string_view number);  // Arabic or Roman.

bool is_centred_on(const Block& block, const Box& frame);

// Labels a number that stands centred under the last of the text. Pages that were printed from the web carry
// theirs wherever the text ends.
void label_closing_number(Page& page);

// Takes the page's label from its printed number, unless the file gives it one.
void take_label(Page& page);

}  // namespace bifolio::layout
