// What the characters of a cell say about its part in a table.
#pragma once

#include <cstdint>
#include <string_view>

#include "layout/claim.h"

namespace bifolio::layout::tables {

enum class Content : std::uint8_t {
  words,
  number,  // With its sign, unit or error: "-3.2%", "11.8B", "5 ± 2".
  sign,    // Neither letters nor digits: a dash for nothing, a tick.
};

Content content_of(const PageContent& page, RunIds runs);

// Ticks and crosses open list items too, but in a table they are values.
bool is_plain_bullet(std::string_view word);
// "1.", "(a)", "[12]", "2.1", "7" and bullets.
bool is_item_label(std::string_view word);
bool is_currency_sign(std::string_view word);
bool opens_number(std::string_view word);
// "12", "-0.5", "$1,250", "40%"; not "3." or "2nd".
bool is_figure(std::string_view word);
bool is_year(std::string_view word);
// Ends in a digit after a decimal or grouping mark, so that no group of digits can follow: "1,250", "0.5".
bool is_whole_figure(std::string_view word);
// A word that no sentence or label ends with: "income,", "pre-", "and".
bool leaves_open(std::string_view word);

enum class Caption : std::uint8_t { none, table, other };

Caption caption_in(const PageContent& page, RunIds runs);

}  // namespace bifolio::layout::tables
