#include "layout/words.h"

#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr std::string_view kAbbreviations = "al cf vs Fig Figs Eq Sec Dr Mr Mrs Ms Prof St No pp";

void drop_last_code_point(std::string_view& text) {
  while (text.size() > 1 && (text.back() & 0xC0) == 0x80) text.remove_suffix(1);
  text.remove_suffix(1);
}

// Drops the calls of notes and sources that follow a full stop, as in "ends.[3][4]" and "ends.12".
std::string_view without_calls(std::string_view text) {
  const std::size_t stop = text.find_last_not_of("0123456789[], ");
  if (stop == std::string_view::npos || stop + 1 == text.size() || text[stop] != '.') return text;
  const std::string_view calls = text.substr(stop + 1);
  const bool cited = calls.starts_with('[') && calls.ends_with(']');
  const bool noted =
      is_digit(calls.front()) && is_digit(calls.back()) && trailing_letters(text.substr(0, stop)).size() > 2;
  return cited || noted ? text.substr(0, stop + 1) : text;
}

}  // namespace

bool is_listed(std::string_view word, std::string_view list) {
  if (word.empty()) return false;
  for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

bool is_one_of(std::string_view word, std::u32string_view characters) {
  return !word.empty() && characters.contains(take_code_point(word)) && word.empty();
}

bool has_only(std::string_view word, std::string_view characters) {
  return !word.empty() && word.find_first_not_of(characters) == std::string_view::npos;
}

std::string_view leading_letters(std::string_view text) {
  std::string_view rest = text;
  while (is_letter(first_code_point(rest))) take_code_point(rest);
  return text.substr(0, text.size() - rest.size());
}

std::string_view trailing_letters(std::string_view text) {
  std::string_view rest = text;
  while (is_letter(last_code_point(rest))) drop_last_code_point(rest);
  return text.substr(rest.size());
}

std::string letters_of(std::string_view text) {
  std::string letters;
  while (!text.empty())
    if (const char32_t c = take_code_point(text); is_letter(c)) append_utf8(letters, c);
  return lower_case(letters);
}

int count_words(std::string_view text) {
  int halves = 0;
  bool in_word = false;
  while (!text.empty()) {
    const char32_t c = take_code_point(text);
    const bool unspaced = is_unspaced(c), spaced = !unspaced && !is_space(c);
    halves += unspaced ? 1 : 2 * (spaced && !in_word);
    in_word = spaced;
  }
  return (halves + 1) / 2;
}

bool ends_sentence(std::string_view text) {
  constexpr std::u32string_view kClosers = U"\"')]’”»）」』 ";
  constexpr std::u32string_view kStops = U".!?…。！？．؟।";
  text = without_calls(text);
  while (kClosers.contains(last_code_point(text))) drop_last_code_point(text);
  if (!text.ends_with('.')) return kStops.contains(last_code_point(text));
  text.remove_suffix(1);
  const std::string_view word = trailing_letters(text);
  const bool initials =
      word.size() == 1 && text.size() > 2 && text[text.size() - 2] == '.' && is_letter(text[text.size() - 3]);
  return !initials && !is_listed(word, kAbbreviations);
}

bool leaves_open(std::string_view word) {
  return (word.size() > 1 && std::string_view(",;-/").contains(word.back())) ||
         is_listed(word, "and or of the for to in on by with from &");
}

bool ends_with_colon(std::string_view text) { return text.ends_with(':') || text.ends_with("："); }

bool is_all_capitals(std::string_view text) {
  int capitals = 0;
  while (!text.empty()) {
    const char32_t c = take_code_point(text);
    if (is_letter(c) && !is_upper(c)) return false;
    capitals += is_upper(c);
  }
  return capitals > 2;
}

bool ends_with_rule(std::string_view text) {
  return text.ends_with("=====") || text.ends_with("-----") || text.ends_with("*****") ||
         text.ends_with("─────");
}

bool has_leader(std::string_view text) {
  if (text.contains("......") || text.contains(". . . . .") || text.contains("………")) return true;
  const std::size_t end = text.find_last_not_of("0123456789 ");
  if (end == std::string_view::npos || end + 1 == text.size()) return false;
  return text.substr(0, end + 1).ends_with(". .") || text.substr(0, end + 1).ends_with("...");
}

}  // namespace bifolio::layout
