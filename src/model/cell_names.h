// How spreadsheets write a place, as in 'Q1 costs'!$G$12. Rows and columns count from 1.
#pragma once

#include <string>
#include <string_view>

namespace bifolio {

// Such as "G12".
std::string cell_name(int row, int column);

struct CellPlace {
  int row = 0, column = 0;  // 0 for the one that is left out, as in "G" or "12".

  bool operator==(const CellPlace&) const = default;
};

// Removes the place that `text` starts with, in either case and with or without dollars.
CellPlace take_cell_name(std::string_view& text);

// A sheet's name without the apostrophes around it, and with those within it no longer doubled.
std::string unquoted_sheet_name(std::string_view name);

}  // namespace bifolio
