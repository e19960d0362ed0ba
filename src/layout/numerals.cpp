#include "layout/numerals.h"

#include <algorithm>
#include <charconv>

#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {

Content content_of(const PageContent& page, RunIds runs) {
  constexpr int kUnitLetters = 2;
  int letters = 0, digits = 0;
  for (const int id : runs) {
    for (std::string_view text = page.runs[id].text; !text.empty();) {
      const char32_t c = take_code_point(text);
      digits += is_digit(c);
      if (is_letter(c) && (++letters > kUnitLetters || digits == 0)) return Content::words;
    }
  }
  return digits > 0 ? Content::number : Content::sign;
}

bool is_currency_sign(std::string_view word) { return is_one_of(word, U"$€£¥₹"); }

bool opens_number(std::string_view word) {
  if (std::u32string_view(U"$€£¥₹-−+<").contains(first_code_point(word))) take_code_point(word);
  return is_digit(first_code_point(word));
}

bool is_amount(std::string_view word) {
  return opens_number(word) && (is_digit(word.back()) || word.ends_with('%'));
}

bool is_whole_amount(std::string_view word) {
  return has_only(word, "0123456789.,-") && is_digit(word.back()) &&
         word.find_first_of(".,") != std::string_view::npos;
}

bool is_numeric_date(std::string_view word) {
  constexpr std::size_t kShortest = 6, kLongest = 10;
  if (word.size() < kShortest || word.size() > kLongest || !is_digit(word.front()) ||
      !is_digit(word.back()) || !has_only(word, "0123456789./-"))
    return false;
  const std::size_t first = word.find_first_of("./-");
  return first != std::string_view::npos && first != 3 && std::ranges::count(word, word[first]) == 2 &&
         word.size() - word.rfind(word[first]) != 4;
}

bool is_year(std::string_view word) {
  return word.size() == 4 && has_only(word, "0123456789") &&
         (word.starts_with("19") || word.starts_with("20"));
}

int opening_number(std::string_view text) {
  int number = 0;
  std::from_chars(text.begin(), text.end(), number);
  return std::max(number, 0);
}

}  // namespace bifolio::layout
