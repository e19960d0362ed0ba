#include "layout/tables/wording.h"

#include <algorithm>

#include "layout/markers.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout::tables {
namespace {

constexpr int kUnitLetters = 2;

bool is_one_of(std::string_view word, std::u32string_view characters) {
  return !word.empty() && characters.contains(take_code_point(word)) && word.empty();
}

bool has_only(std::string_view word, std::string_view characters) {
  return !word.empty() && word.find_first_not_of(characters) == std::string_view::npos;
}

}  // namespace

Content content_of(const PageContent& page, RunIds runs) {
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

bool is_plain_bullet(std::string_view word) {
  return is_bullet(first_code_point(word)) && count_code_points(word) == 1 && !is_one_of(word, U"✓✔✗✘★☆");
}

bool is_item_label(std::string_view word) {
  return !list_marker(word).empty() || word == "o" || has_only(word, "0123456789.") ||
         (word.starts_with('[') && word.ends_with(']'));
}

bool is_currency_sign(std::string_view word) { return is_one_of(word, U"$€£¥₹"); }

bool opens_number(std::string_view word) {
  if (std::u32string_view(U"$€£¥₹-−+<").contains(first_code_point(word))) take_code_point(word);
  return is_digit(first_code_point(word));
}

bool is_figure(std::string_view word) {
  return opens_number(word) && (is_digit(word.back()) || word.ends_with('%'));
}

bool is_year(std::string_view word) {
  return word.size() == 4 && has_only(word, "0123456789") &&
         (word.starts_with("19") || word.starts_with("20"));
}

bool is_whole_figure(std::string_view word) {
  return has_only(word, "0123456789.,-") && is_digit(word.back()) &&
         word.find_first_of(".,") != std::string_view::npos;
}

bool leaves_open(std::string_view word) {
  return (word.size() > 1 && std::string_view(",;-/").contains(word.back())) ||
         is_listed(word, "and or of the for to in on by with from &");
}

Caption caption_in(const PageContent& page, RunIds runs) {
  constexpr std::size_t kOpeningRuns = 5;  // The label, its number in pieces, and a word.
  std::string opening;
  for (const int id : runs.first(std::min(runs.size(), kOpeningRuns))) {
    if (page.runs[id].space_before && !opening.empty()) opening += ' ';
    opening += page.runs[id].text;
  }
  if (!opens_caption(opening)) return Caption::none;
  return captions_table(opening) ? Caption::table : Caption::other;
}

}  // namespace bifolio::layout::tables
