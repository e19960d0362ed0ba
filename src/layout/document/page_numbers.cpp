#include "layout/document/page_numbers.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

#include "layout/markers.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr std::size_t kLongestText = 24, kMostDigits = 4;
constexpr int kLastRoman = 49;  // Front matter is short, and "li" or "C" is more often a word or a letter.
constexpr std::u32string_view kOrnaments = U" -–—/|·•[]()~.,，\u00A0";
constexpr std::string_view kPageWords =
    "page p pg of seite von página pagina pag de di sur van blz стр из 第 页 頁 共 页共";

// "A-6" or "7-45": the page within an appendix or a chapter.
bool is_by_chapter(std::string_view text) {
  const auto is_short_number = [](std::string_view part) {
    return !part.empty() && part.size() < kMostDigits &&
           std::ranges::all_of(part, [](char c) { return c >= '0' && c <= '9'; });
  };
  const std::size_t dash = text.find('-');
  if (dash == 0 || dash > 2 || !is_short_number(text.substr(dash + 1))) return false;
  return is_short_number(text.substr(0, dash)) || (dash == 1 && is_upper(text[0]));
}

bool introduces_page(std::string_view before) {
  const char32_t last = last_code_point(before);
  return before.empty() || (last != ',' && kOrnaments.contains(last)) ||
         is_listed(lower_case(trailing_letters(before)), kPageWords);
}

bool labels_number(std::string_view before) {
  return count_words(before) == 1 || before.ends_with(':') || before.ends_with('#') ||
         is_listed(lower_case(trailing_letters(before)), "no nr number");
}

}  // namespace

std::string_view printed_number(std::string_view text) {
  if (text.size() > kLongestText) return {};
  if (is_by_chapter(text)) return text;
  std::string_view number;
  int numbers = 0;
  char32_t ornament = 0;
  while (!text.empty()) {
    const std::string_view word = leading_letters(text);
    const std::string_view token = word.empty() ? text.substr(0, text.find_first_not_of("0123456789")) : word;
    if (token.empty()) {
      ornament = take_code_point(text);
      if (!kOrnaments.contains(ornament)) return {};
      continue;
    }
    text.remove_prefix(token.size());
    if (is_listed(lower_case(word), kPageWords)) continue;
    if (word.empty() ? token.size() > kMostDigits : roman_value(word) == 0 || roman_value(word) > kLastRoman)
      return {};
    if (numbers == 1 && (ornament == '.' || ornament == ',')) return {};  // An amount.
    if (numbers == 1 && ornament == '/' && value_of_number(token) < value_of_number(number))
      return {};  // A date.
    if (++numbers == 1) number = token;
  }
  return numbers <= 2 ? number : std::string_view{};
}

std::array<std::string_view, 2> outer_numbers(std::string_view text) {
  return {printed_number(text.substr(0, text.find(' '))), printed_number(text.substr(text.rfind(' ') + 1))};
}

int value_of_number(std::string_view number) {
  number.remove_prefix(number.find('-') + 1);
  int value = roman_value(number);
  std::from_chars(number.begin(), number.end(), value);
  return value;
}

std::vector<std::string_view> page_numbers_in(std::string_view text, bool any_last) {
  std::vector<std::string_view> numbers;
  for (const auto part : std::views::split(text, ' ')) {
    const std::string_view word(part), number = printed_number(word);
    if (number.empty()) continue;
    std::string_view before = trimmed({text.begin(), number.begin()});
    if (before.ends_with('.')) before.remove_suffix(1);
    if (introduces_page(before) || (any_last && word.end() == text.end() && !labels_number(before)))
      numbers.push_back(number);
  }
  return numbers;
}

}  // namespace bifolio::layout
