// Spreadsheets keep a date as a serial number: days since an epoch, with the time as the fraction.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "office/sheet/format_code.h"

namespace bifolio::office {

enum class Epoch { year_1900, year_1904 };

// Nothing for a number beyond the calendar.
std::optional<std::string> show_date(double serial, Epoch epoch, const FormatSection& section);

// From ISO 8601, in which Strict files write dates and times.
std::optional<double> serial_of(std::string_view text, Epoch epoch);

}  // namespace bifolio::office
