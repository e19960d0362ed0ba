// What tells numbers from words, as tables, charts and contents lists hold them.
#pragma once

#include <cstdint>
#include <string_view>

#include "layout/claim.h"

namespace bifolio::layout {

enum class Content : std::uint8_t {
  words,
  number,  // With its sign, unit or error: "-3.2%", "11.8B", "5 ± 2".
  sign,    // Neither letters nor digits: a dash for nothing, a tick.
};

Content content_of(const PageContent& page, RunIds runs);

bool is_currency_sign(std::string_view word);
bool opens_number(std::string_view word);
// "12", "-0.5", "$1,250", "40%"; not "3." or "2nd".
bool is_amount(std::string_view word);
// Ends in a digit after a decimal or grouping mark, so that no group of digits can follow: "1,250", "0.5".
bool is_whole_amount(std::string_view word);
// "03.03.2025", "2025-03-03" and "3/3/25".
bool is_numeric_date(std::string_view word);
bool is_year(std::string_view word);

// The value of the digits that the text opens with, or 0.
int opening_number(std::string_view text);

}  // namespace bifolio::layout
