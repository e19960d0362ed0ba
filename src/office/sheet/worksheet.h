#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/notice.h"
#include "office/ooxml/part.h"
#include "office/sheet/grid.h"
#include "office/sheet/number_format.h"

namespace bifolio::office {

struct CellRange {
  int top = 0, left = 0, bottom = 0, right = 0;  // From 1, and included.
};

// From "B3", "A1:C9" or "$A$1:$C$9".
std::optional<CellRange> parse_range(std::string_view text);

// Characters that XML cannot hold are written as _x000D_.
std::string unescaped(std::string text);

// A shared string, an inline string or a comment.
struct RichText {
  Text text;
  std::size_t own_font_from = std::string::npos;  // What comes before is set in the font of its cell.
};

RichText rich_text(Node node);

// What all the sheets of a workbook refer to.
struct SharedParts {
  struct CellStyle {
    std::size_t format = 0;  // In `formats`.
    Style font;
    bool bold = false, system_date = false;
  };

  SharedParts(const Part& workbook, Node settings);

  Epoch epoch;
  bool awaits_calculation;  // Its writer left the formulas for Excel to work out when it opens the file.
  std::vector<RichText> strings;
  std::vector<NumberFormat> formats;
  std::vector<CellStyle> styles;
  std::set<int>
      meaningful_overrides;  // The conditional formats that strike a value or set its number format.
};

struct Worksheet {
  Grid grid;  // Without what is hidden.
  Xml rest;   // The part without its rows.
  std::vector<Notice> notices;
};

Worksheet read_worksheet(const Part& part, const SharedParts& shared);

}  // namespace bifolio::office
