#include "layout/document/page_numbers.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "layout/markers.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr std::size_t kLongestText = 24, kMostDigits = 4;
constexpr float kOffCentre = 1.5f, kClear = 2;  // Ems.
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

bool is_centred_on(const Block& block, const Box& frame) {
  return std::abs(block.box.center().x - frame.center().x) < kOffCentre * block.type.size;
}

void label_closing_number(Page& page) {
  if (page.blocks.size() < 2 || std::ranges::contains(page.blocks, BlockKind::page_number, &Block::kind))
    return;
  Block& last = page.blocks.back();
  const Block& above = page.blocks[page.blocks.size() - 2];
  if (last.kind == BlockKind::paragraph && last.origin == Origin::text_layer &&
      last.text.plain.size() < kMostDigits && !printed_number(last.text.plain).empty() &&
      is_centred_on(last, {0, 0, page.width, page.height}) &&
      last.type.space_above > kClear * last.type.size &&
      (above.kind == BlockKind::table || ends_sentence(above.text.plain)))
    last.kind = BlockKind::page_number;
}

void take_label(Page& page) {
  const auto number = std::ranges::find(page.blocks, BlockKind::page_number, &Block::kind);
  if (page.label.empty() && number != page.blocks.end()) page.label = printed_number(number->text.plain);
}

}  // namespace bifolio::layout
