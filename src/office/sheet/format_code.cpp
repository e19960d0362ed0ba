#include "office/sheet/format_code.h"

#include <algorithm>
#include <map>

#include "model/unicode.h"
#include "office/ooxml/xml.h"

namespace bifolio::office {
namespace {

using enum FormatToken::Kind;
using Tokens = std::vector<FormatToken>;

constexpr std::size_t kLongestCode = 1024;  // Excel allows 255 characters.

std::string_view take(std::string_view& code, std::size_t length) {
  const std::string_view taken = code.substr(0, length);
  code.remove_prefix(taken.size());
  return taken;
}

std::string_view take_character(std::string_view& code) {
  std::string_view rest = code;
  if (!rest.empty()) take_code_point(rest);
  return take(code, code.size() - rest.size());
}

std::string_view take_until(std::string_view& code, char closer) {
  const std::string_view taken = take(code, code.find(closer));
  take(code, 1);
  return taken;
}

std::optional<FormatToken::Kind> date_part(char letter) {
  switch (letter | 0x20) {
    case 'g':
      return era;
    case 'y':
    case 'e':
      return year;
    case 'm':
      return month;
    case 'd':
      return day;
    case 'h':
      return hour;
    case 's':
      return second;
    default:
      return {};
  }
}

// A condition, a currency with its locale, a duration or a colour.
void read_brackets(std::string_view inside, FormatSection& section) {
  const std::string_view relation = inside.substr(0, inside.find_first_not_of("<=>"));
  if (!relation.empty()) {
    section.condition = {relation.contains('<'), relation.contains('='), relation.contains('>'),
                         parse_number<double>(trimmed(inside.substr(relation.size()))).value_or(0)};
  } else if (inside.starts_with('$')) {
    section.tokens.push_back({literal, std::string(inside.substr(1, inside.find('-') - 1))});
  } else if (!inside.empty() && inside.find_first_not_of("hHmMsS") == inside.npos) {
    const FormatToken::Kind kind = *date_part(inside.front());
    section.tokens.push_back({kind == month ? minute : kind, std::string(inside), true});
  } else if (!inside.contains("Num")) {  // As in [DBNum1], which chooses the digits' script.
    section.colour = lower_case(inside);
  }
}

void read_token(std::string_view& code, FormatSection& section) {
  const std::string ahead = lower_case(code.substr(0, 7));
  const char c = ahead.front();
  const auto add = [&](FormatToken::Kind kind, std::string_view text) {
    section.tokens.push_back({kind, std::string(text)});
  };
  const bool after_digit = !section.tokens.empty() && section.tokens.back().kind == digit;
  if (ahead == "general") return add(general, take(code, 7));
  if (ahead.starts_with("am/pm")) return add(half_day, take(code, 5));
  if (ahead.starts_with("a/p")) return add(half_day, take(code, 3));
  // The Japanese, Chinese and Korean editions write the day of the week so.
  if (ahead.starts_with("aaa")) return add(day, take(code, code.find_first_not_of("aA")));
  if (ahead.starts_with("bb")) return add(year, take(code, code.find_first_not_of("bB")));
  if (ahead.starts_with("e+") || (ahead.starts_with("e-") && section.has(digit)))
    return add(exponent, take(code, 2));
  if (const auto part = date_part(code.front()))
    return add(*part, take(code, code.find_first_not_of(std::string{c, static_cast<char>(c ^ 0x20)})));
  const std::string_view character = take_character(code);
  switch (c) {
    case '"':
      return add(literal, take_until(code, '"'));
    case '[':
      return read_brackets(take_until(code, ']'), section);
    case '\\':
      return add(literal, take_character(code));
    case '_':
      take_character(code);
      return add(literal, " ");  // A space as wide as that character.
    case '*':
      take_character(code);
      return;  // It fills the rest of the cell.
    case '0':
    case '#':
    case '?':
      return add(digit, character);
    case '.':
      return add(point, character);
    case ',':
      return add(comma, character);
    case '@':
      return add(text, character);
    case '%':
      section.power_of_ten += 2;
      break;
    case '/':
      if (after_digit) return add(denominator, take(code, code.find_first_not_of("0123456789#?")));
      break;
    default:
      break;
  }
  add(literal, character);
}

// The letter m means minutes after hours or before seconds.
void settle_minutes(Tokens& tokens) {
  FormatToken* previous = nullptr;
  for (FormatToken& token : tokens) {
    if (token.kind < year || token.kind > second) continue;
    if (previous && previous->kind == hour && token.kind == month && token.text.size() <= 2)
      token.kind = minute;
    if (previous && previous->kind == month && token.kind == second && previous->text.size() <= 2)
      previous->kind = minute;
    previous = &token;
  }
}

// A comma between digits groups thousands, and one after them divides by a thousand.
void settle_commas(FormatSection& section) {
  Tokens kept;
  for (std::size_t i = 0; i < section.tokens.size(); ++i) {
    const FormatToken& token = section.tokens[i];
    if (token.kind != comma || kept.empty() || kept.back().kind != digit)
      kept.push_back(token);
    else if (i + 1 < section.tokens.size() && section.tokens[i + 1].kind == digit)
      section.grouped = true;
    else
      section.power_of_ten -= 3;
  }
  section.tokens = std::move(kept);
}

void add_sign_conditions(std::vector<FormatSection>& sections) {
  const auto numeric = std::ssize(sections) - (sections.back().has(text) ? 1 : 0);
  if (numeric < 2) return;
  if (!sections[1].condition && (numeric > 2 || !sections[0].condition))
    sections[1].condition = {.below = true};
  if (!sections[0].condition) sections[0].condition = {.equal = numeric == 2, .above = true};
}

}  // namespace

bool FormatSection::has(FormatToken::Kind kind) const {
  return std::ranges::contains(tokens, kind, &FormatToken::kind);
}

std::vector<FormatSection> parse_format_code(std::string_view code) {
  if (code.empty() || code.size() > kLongestCode) code = "General";
  std::vector<FormatSection> sections(1);
  while (!code.empty()) {
    if (code.front() != ';') {
      read_token(code, sections.back());
    } else {
      code.remove_prefix(1);
      sections.emplace_back();
    }
  }
  for (FormatSection& section : sections) {
    // After a digit, such letters are a unit that was not quoted, as in "0.0 kg".
    const auto first = std::ranges::find_if(
        section.tokens, [](const auto& token) { return token.kind == digit || token.kind >= era; });
    section.is_date = first != section.tokens.end() && first->kind != digit;
    settle_minutes(section.tokens);
    settle_commas(section);
  }
  add_sign_conditions(sections);
  return sections;
}

std::string_view built_in_format(int id) {
  static const std::map<int, std::string_view> kCodes{{1, "0"},
                                                      {2, "0.00"},
                                                      {3, "#,##0"},
                                                      {4, "#,##0.00"},
                                                      {5, "$#,##0;($#,##0)"},
                                                      {6, "$#,##0;($#,##0)"},
                                                      {7, "$#,##0.00;($#,##0.00)"},
                                                      {8, "$#,##0.00;($#,##0.00)"},
                                                      {9, "0%"},
                                                      {10, "0.00%"},
                                                      {11, "0.00E+00"},
                                                      {12, "# ?/?"},
                                                      {13, "# ?\?/??"},
                                                      {14, "m/d/yyyy"},
                                                      {15, "d-mmm-yy"},
                                                      {16, "d-mmm"},
                                                      {17, "mmm-yy"},
                                                      {18, "h:mm AM/PM"},
                                                      {19, "h:mm:ss AM/PM"},
                                                      {20, "h:mm"},
                                                      {21, "h:mm:ss"},
                                                      {22, "m/d/yyyy h:mm"},
                                                      {32, "h:mm"},
                                                      {33, "h:mm:ss"},
                                                      {37, "#,##0;(#,##0)"},
                                                      {38, "#,##0;(#,##0)"},
                                                      {39, "#,##0.00;(#,##0.00)"},
                                                      {40, "#,##0.00;(#,##0.00)"},
                                                      {41, "#,##0;(#,##0);-"},
                                                      {42, "$#,##0;$(#,##0);$-"},
                                                      {43, "#,##0.00;(#,##0.00);-"},
                                                      {44, "$#,##0.00;$(#,##0.00);$-"},
                                                      {45, "mm:ss"},
                                                      {46, "[h]:mm:ss"},
                                                      {47, "mm:ss.0"},
                                                      {48, "##0.0E+0"},
                                                      {49, "@"},
                                                      {59, "0"},
                                                      {60, "0.00"},
                                                      {61, "#,##0"},
                                                      {62, "#,##0.00"},
                                                      {63, "฿#,##0;(฿#,##0)"},
                                                      {64, "฿#,##0;(฿#,##0)"},
                                                      {65, "฿#,##0.00;(฿#,##0.00)"},
                                                      {66, "฿#,##0.00;(฿#,##0.00)"},
                                                      {67, "0%"},
                                                      {68, "0.00%"},
                                                      {69, "# ?/?"},
                                                      {70, "# ?\?/??"},
                                                      {75, "h:mm"},
                                                      {76, "h:mm:ss"},
                                                      {77, "yyyy-mm-dd h:mm"},
                                                      {78, "mm:ss"},
                                                      {79, "[h]:mm:ss"},
                                                      {80, "mm:ss.0"}};
  if (const auto found = kCodes.find(id); found != kCodes.end()) return found->second;
  // Times in a Chinese edition and dates in the others. The file does not name its edition, so the value
  // decides.
  if (id == 34 || id == 52 || id == 55) return "[<1]h:mm;yyyy-mm-dd";
  if (id == 35 || id == 53 || id == 56) return "[<1]h:mm:ss;yyyy-mm-dd";
  // Dates whose wording belongs to the Chinese, Japanese, Korean or Thai edition.
  if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81)) return "yyyy-mm-dd";
  return "General";
}

bool follows_system_date(int id) { return id == 14 || id == 22; }

}  // namespace bifolio::office
