#include "layout/tables/wording.h"

#include <algorithm>
#include <array>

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

bool is_bullet(std::string_view word) {
  const char32_t c = first_code_point(word);
  const bool from_symbol_font = c >= U'\uF000' && c <= U'\uF0FF' && count_code_points(word) == 1;
  return from_symbol_font || is_one_of(word, U"•●○◦▪■□▫‣⁃·∙➢➤►▶◆❖");
}

bool is_item_label(std::string_view word) {
  if (is_bullet(word) || is_one_of(word, U"-–—*o†‡§")) return true;
  if (word.starts_with('[') && word.ends_with(']')) return true;
  if (word.starts_with('(')) word.remove_prefix(1);
  const bool closed = word.ends_with('.') || word.ends_with(')');
  if (closed) word.remove_suffix(1);
  return has_only(word, "0123456789.") || (closed && (word.size() == 1 || has_only(word, "ivxIVX")));
}

bool is_currency_sign(std::string_view word) { return is_one_of(word, U"$€£¥₹"); }

bool is_year(std::string_view word) {
  return word.size() == 4 && has_only(word, "0123456789") &&
         (word.starts_with("19") || word.starts_with("20"));
}

bool leaves_open(std::string_view word) {
  constexpr std::array<std::string_view, 12> kLinks{"and", "or", "of", "the",  "for",  "to",
                                                    "in",  "on", "by", "with", "from", "&"};
  return (word.size() > 1 && std::string_view(",-/").contains(word.back())) ||
         std::ranges::contains(kLinks, word);
}

bool opens_caption(const PageContent& page, RunIds runs) {
  constexpr std::array<std::string_view, 15> kLabels{"tableau", "tabelle", "tabella", "table",  "tabla",
                                                     "tabel",   "tab.",    "exhibit", "figure", "fig.",
                                                     "таблица", "图表",    "表",      "图",     "표"};
  constexpr std::size_t kLongestLabel = 4;  // Runs: the label, and its number in pieces.
  std::string opening;
  for (const int id : runs.first(std::min(runs.size(), kLongestLabel))) opening += page.runs[id].text;
  opening = lower_case(opening);
  return std::ranges::any_of(kLabels, [&](std::string_view label) {
    constexpr std::size_t kNumberWithin = 3;  // Bytes: "Table A-1".
    return opening.starts_with(label) &&
           opening.find_first_of("0123456789", label.size()) - label.size() < kNumberWithin;
  });
}

}  // namespace bifolio::layout::tables
