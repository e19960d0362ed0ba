#include "office/sheet/calendar.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include <fmt/format.h>

#include "office/ooxml/xml.h"

namespace bifolio::office {
namespace {

namespace chrono = std::chrono;
using Kind = FormatToken::Kind;

constexpr long kDaySeconds = 86'400;
constexpr double kSerialLimit = 2'958'466;  // The year 10000.
constexpr long kFalseLeapDay = 60;          // Excel counts a 29 February 1900.
constexpr int kSecondPlaces = 3;
constexpr int kBuddhistYears = 543;  // Before the common era.

constexpr std::array<std::string_view, 12> kMonths{"January",   "February", "March",    "April",
                                                   "May",       "June",     "July",     "August",
                                                   "September", "October",  "November", "December"};
constexpr std::array<std::string_view, 7> kWeekdays{"Sunday",   "Monday", "Tuesday", "Wednesday",
                                                    "Thursday", "Friday", "Saturday"};

chrono::sys_days day_zero(Epoch epoch) {
  return epoch == Epoch::year_1904 ? chrono::year{1904} / 1 / 1 : chrono::year{1899} / 12 / 30;
}

struct Date {
  int year = 0;
  unsigned month = 0, day = 0, weekday = 0;
};

Date date_of(long days, Epoch epoch) {
  const chrono::sys_days counted = day_zero(epoch) + chrono::days{days};
  const unsigned weekday = chrono::weekday{counted}.c_encoding();
  const bool early = epoch == Epoch::year_1900 && days <= kFalseLeapDay;
  if (early && days == 0)
    return {1900, 1, 0, weekday};  // As Excel shows a date that refers to an empty cell.
  if (early && days == kFalseLeapDay) return {1900, 2, 29, weekday};
  const chrono::year_month_day date{counted + chrono::days{early ? 1 : 0}};
  return {int{date.year()}, unsigned{date.month()}, unsigned{date.day()}, weekday};
}

std::string padded(long number, std::size_t width) {
  return fmt::format("{:0{}}", number, std::min(width, 2UZ));
}

// Three letters in the code abbreviate a name, and five leave its initial.
std::string named(std::string_view name, std::size_t width) {
  return std::string(name.substr(0, width == 3 ? 3 : width == 5 ? 1 : name.npos));
}

// The code is of y, of b for the Buddhist year, or of e for the year of an era, which is given in full.
std::string show_year(int year, std::string_view code) {
  const char letter = code[0] | 0x20;
  if (letter == 'b') year += kBuddhistYears;
  return padded(code.size() <= 2 && letter != 'e' ? year % 100 : year, 2);
}

std::string show_part(const FormatToken& token, const Date& date, long seconds, bool half_days) {
  const std::size_t width = token.text.size();
  const long hours = seconds / 3600;
  switch (token.kind) {
    case Kind::era:
      return "";
    case Kind::year:
      return show_year(date.year, token.text);
    case Kind::month:
      return width <= 2 ? padded(date.month, width) : named(kMonths[date.month - 1], width);
    case Kind::day:
      return width <= 2 ? padded(date.day, width) : named(kWeekdays[date.weekday], width);
    case Kind::hour:
      return padded(token.elapsed ? hours : half_days ? (hours + 11) % 12 + 1 : hours % 24, width);
    case Kind::minute:
      return padded(token.elapsed ? seconds / 60 : seconds / 60 % 60, width);
    case Kind::second:
      return padded(token.elapsed ? seconds : seconds % 60, width);
    case Kind::half_day:
      if (width == 3) return token.text.substr(hours % 24 < 12 ? 0 : 2, 1);
      return hours % 24 < 12 ? "AM" : "PM";
    default:
      return token.text;
  }
}

}  // namespace

std::optional<std::string> show_date(double serial, Epoch epoch, const FormatSection& section) {
  const bool dated = section.has(Kind::year) || section.has(Kind::month) || section.has(Kind::day);
  if (std::abs(serial) >= kSerialLimit) return {};
  const auto places = std::ranges::count(section.tokens, Kind::digit, &FormatToken::kind);
  const long scale = std::lround(std::pow(10, std::min<long>(places, kSecondPlaces)));
  const long ticks = std::lround((dated ? serial : std::abs(serial)) * kDaySeconds * scale);
  if (ticks < 0) return {};
  const long seconds = ticks / scale;
  const Date date = date_of(seconds / kDaySeconds, epoch);
  const bool half_days = section.has(Kind::half_day);

  std::string text = serial < 0 ? "-" : "";
  long place = scale;
  for (const FormatToken& token : section.tokens) {
    if (token.kind != Kind::digit) {
      text += show_part(token, date, seconds, half_days);
    } else if (place > 1) {
      place /= 10;
      text += static_cast<char>('0' + ticks / place % 10);
    }
  }
  return text;
}

std::optional<double> serial_of(std::string_view text, Epoch epoch) {
  const auto field = [&](std::size_t at) {
    return parse_number<double>(text.substr(std::min(at, text.size()), 6));
  };
  const auto whole = [&](std::size_t at, std::size_t length) {
    return parse_number<int>(text.substr(at, length));
  };
  double serial = 0;
  if (text.size() >= 10 && text[4] == '-') {
    const auto date =
        chrono::year{whole(0, 4).value_or(0)} / whole(5, 2).value_or(0) / whole(8, 2).value_or(0);
    if (!date.ok()) return {};
    serial = (chrono::sys_days{date} - day_zero(epoch)).count();
    if (epoch == Epoch::year_1900 && serial > 0 && serial <= kFalseLeapDay) --serial;
    text.remove_prefix(10);
    if (text.empty()) return serial;
  }
  if (text.starts_with('T')) text.remove_prefix(1);
  if (text.size() < 5 || text[2] != ':') return {};
  return serial +
         (field(0).value_or(0) * 3600 + field(3).value_or(0) * 60 + field(6).value_or(0)) / kDaySeconds;
}

}  // namespace bifolio::office
