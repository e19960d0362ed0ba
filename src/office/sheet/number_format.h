#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "office/sheet/calendar.h"
#include "office/sheet/format_code.h"

namespace bifolio::office {

// Shows values as Excel does in US English, in a column that is wide enough. A negative number that Excel
// tells only by its colour gets a minus.
class NumberFormat {
 public:
  explicit NumberFormat(std::string_view code = "General") : sections_(parse_format_code(code)) {}

  std::string show(double value, Epoch epoch = Epoch::year_1900) const;
  std::string show(std::string text) const;

 private:
  const FormatSection* section_for(double value) const;

  std::vector<FormatSection> sections_;
};

}  // namespace bifolio::office
