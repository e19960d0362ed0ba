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

bool is_bullet(std::string_view word);
// "1.", "(a)", "iv)", "[12]", "2.1" and bullets.
bool is_item_label(std::string_view word);
bool is_currency_sign(std::string_view word);
bool is_year(std::string_view word);
// A word that no sentence or label ends with: "income,", "pre-", "and".
bool leaves_open(std::string_view word);
// "Table 3", "Figure A-1:", "表2".
bool opens_caption(const PageContent& page, RunIds runs);

}  // namespace bifolio::layout::tables
