#include "office/running_heads.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "model/unicode.h"

namespace bifolio::office {
namespace {

constexpr auto kWordsBefore = std::to_array<std::string_view>(
    {"page", "page:", "pg.",    "p.",     "seite", "página",   "pagina", "pág.",  "pag.", "side",
     "sida", "sivu",  "strona", "strana", "стр.",  "страница", "slide",  "folie", "第",   "共"});
constexpr auto kWordsBetween =
    std::to_array<std::string_view>({"", "/", "of", "von", "de", "di", "sur", "van", "av", "af", "z", "из"});
constexpr auto kWordsAfter = std::to_array<std::string_view>({"页", "頁", "ページ"});
constexpr std::u32string_view kSeparators = U"-–—|/·•,，:";

bool is_filler(char32_t c) { return is_space(c) || kSeparators.contains(c); }

// Where the phrase begins whose number comes right after `before`.
std::size_t phrase_start(std::string_view before) {
  const std::string_view words = before.substr(0, before.find_last_not_of(' ') + 1);
  for (const std::string_view word : kWordsBefore) {
    const std::size_t start = words.size() - std::min(word.size(), words.size());
    const bool is_whole =
        is_unspaced(first_code_point(word)) || !is_letter(last_code_point(words.substr(0, start)));
    if (is_whole && lower_case(words.substr(start)) == word) return start;
  }
  return before.size();
}

// Where the phrase ends whose number comes right before `after`.
std::size_t phrase_end(std::string_view after) {
  const std::size_t next = after.find(kPageNumber);
  if (next != after.npos && std::ranges::contains(kWordsBetween, trimmed(after.substr(0, next)))) return next;
  const std::size_t start = std::min(after.find_first_not_of(' '), after.size());
  for (const std::string_view word : kWordsAfter)
    if (after.substr(start).starts_with(word)) return start + word.size();
  return 0;
}

// Without the spaces and separators that set it off from a number on either side.
Text stripped(const Text& text, bool front, bool back) {
  const std::u32string all = to_utf32(text.plain);
  std::u32string_view kept = all;
  const auto starts_with_minus = [&] { return kept.size() > 1 && kept[0] == '-' && is_digit(kept[1]); };
  while (front && !kept.empty() && is_filler(kept.front()) && !starts_with_minus()) kept.remove_prefix(1);
  const std::size_t begin = text.plain.size() - to_utf8(kept).size();
  while (back && !kept.empty() && is_filler(kept.back())) kept.remove_suffix(1);
  return text.slice(begin, begin + to_utf8(kept).size());
}

bool has_words(std::string_view text) {
  return std::ranges::any_of(to_utf32(text), [](char32_t c) { return is_letter(c) || is_digit(c); });
}

}  // namespace

Text without_page_numbers(const Text& head) {
  const std::string_view plain = head.plain;
  if (!plain.contains(kPageNumber)) return head;
  Text wording;
  std::size_t kept_to = 0;
  for (const auto range : std::views::split(plain, kPageNumber)) {
    const std::size_t start = range.begin() - plain.begin(), stop = start + range.size();
    const bool follows_number = start > 0, precedes_number = stop < plain.size();
    const std::size_t begin = start + (follows_number ? phrase_end(plain.substr(start)) : 0);
    const std::size_t end = precedes_number ? start + phrase_start(std::string_view(range)) : stop;
    const Text part = stripped(head.slice(begin, end), follows_number, precedes_number);
    if (!has_words(part.plain)) continue;
    const std::size_t at = plain.find(part.plain, begin);
    if (!wording.empty()) wording.append(plain.substr(kept_to, at - kept_to).contains('\n') ? "\n" : " ");
    wording.append(part);
    kept_to = at + part.plain.size();
  }
  return wording;
}

}  // namespace bifolio::office
