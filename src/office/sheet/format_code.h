// The language of Excel's number formats, such as `#,##0.00;(#,##0.00)` or `d mmm yyyy`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bifolio::office {

struct FormatToken {
  enum class Kind {
    literal,
    general,
    text,
    digit,  // 0, # or ?.
    point,
    comma,
    exponent,     // E+ or E-.
    denominator,  // The text is what follows the slash.
    era,          // Of a Japanese date. This and those below are the parts of a date.
    year,
    month,
    day,
    hour,
    minute,
    second,
    half_day,  // AM/PM or A/P.
  };

  Kind kind = Kind::literal;
  std::string text;
  bool elapsed = false;  // As in [h]: the whole duration in this unit.
};

struct FormatCondition {
  bool below = false, equal = false, above = false;
  double bound = 0;

  bool holds(double value) const { return value < bound ? below : value > bound ? above : equal; }
};

struct FormatSection {
  std::vector<FormatToken> tokens;
  std::optional<FormatCondition> condition;
  std::string colour;
  bool is_date = false;
  bool grouped = false;
  int power_of_ten = 0;  // Percent signs raise it, and trailing commas lower it.

  bool has(FormatToken::Kind kind) const;
};

// At least one section. Those that a value's sign chooses get that as their condition.
std::vector<FormatSection> parse_format_code(std::string_view code);

// The formats that files name by number alone.
std::string_view built_in_format(int id);
// Whether the order of day and month in that format is up to the computer that shows it.
bool follows_system_date(int id);

}  // namespace bifolio::office
