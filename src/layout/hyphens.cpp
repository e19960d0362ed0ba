// A hyphen at the end of a line either breaks a word ("main-tenance") or belongs to it ("long-term"). With no
// dictionary, the evidence is, from the strongest: the characters around it, how the page spells the word
// elsewhere, and the few English words that make most compounds. Breaks are far more common, so doubt drops
// it.
#include "layout/hyphens.h"

#include <algorithm>
#include <ranges>
#include <string>
#include <utility>

#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr int kNearbyRuns = 600;          // On each side: about a page of prose.
constexpr std::size_t kShortestWord = 4;  // Shorter halves are words by chance, as in "for-mat".

constexpr std::string_view kEndings =
    "ability able age al ance ant ary ation ed ence ent er ers est ful ible ical ing ings ish ity ive less "
    "ly ment "
    "ments "
    "ness or ous ship sion sions tion tions ture ward wards wise";
constexpr std::string_view kCompoundHeads =
    "all cross full half high ill large long low non open peer quasi real self short small so third well "
    "two three four five six seven eight nine twenty thirty forty fifty sixty seventy eighty ninety";
constexpr std::string_view kCompoundTails =
    "art aware based class defined dependent dimensional driven effective free friendly known level like "
    "made "
    "making old order oriented owned party purpose quality range readable related scale source specific "
    "style "
    "term time type up wide world year";
constexpr std::string_view kSolidCompounds =
    "allow allows allowed allowing allocate allocated allocation crossroads highlight highlights highlighted "
    "highway illustrate illustrates illustrated illustration longitude nonetheless nonlinear nonsense "
    "nonzero "
    "selfish shortcut shortcoming shortcomings shorten fourteen sixteen seventeen eighteen nineteen alike "
    "unlike "
    "dislike lifetime runtime sometime meantime backup setup markup lookup startup worldwide nationwide "
    "prototype resource disorder reorder border recorder determ unknown undefined independent unrelated "
    "inequality equality multilevel subclass software lifestyle social society solution solutions";
constexpr std::string_view kConjunctions = "and or und oder en of et ou";

// Some fonts map their one hyphen glyph to the non-breaking hyphen, so that may break a word too.
bool is_hyphen(char32_t c) { return c == '-' || c == U'\u2010' || c == U'\u2011'; }

// Nobody hyphenates an address, a file name or a part number, and one that lost a hyphen would be another.
bool is_in_code(std::string_view head, std::string_view tail) {
  const std::string word = std::string(head).append(tail);
  const auto is_inner_dot = [](char before, char dot, char after) {
    return dot == '.' && is_letter(before) && is_lower(after);
  };
  // The call of a note may follow a word, so digits count only before the break, or amid letters after it.
  const std::size_t digit = word.find_first_of("0123456789");
  return word.contains("://") || word.find_first_of("@_\\") != std::string::npos || head.starts_with('/') ||
         std::ranges::contains(word | std::views::adjacent_transform<3>(is_inner_dot), true) ||
         (digit != std::string::npos && digit >= head.rfind('-') + 1 &&
          !letters_of(word.substr(digit)).empty());
}

bool belongs_to_word(std::string_view earlier, std::string_view later, std::span<const Run> nearby) {
  const std::string_view head = trailing_letters(earlier), tail = leading_letters(later);
  if (count_code_points(head) < 2 || count_code_points(tail) < 2) return true;
  if (is_upper(last_code_point(head)) ? is_lower(last_code_point(tail)) : is_upper(first_code_point(tail)))
    return true;
  const std::string_view word = earlier.substr(earlier.rfind(' ') + 1);
  if (is_in_code(word, later.substr(0, later.find(' ')))) return true;

  const std::string first = lower_case(head), second = lower_case(tail), solid = first + second;
  if (has_word(nearby, solid)) return false;
  if (has_word(nearby, first + '-' + second)) return true;
  if (is_listed(second, kEndings) || is_listed(solid, kSolidCompounds)) return false;
  if (is_listed(second, kCompoundTails) && first.size() > 2) return true;
  if (is_listed(first, kCompoundHeads) && first.size() > 2 && second.size() >= kShortestWord) return true;
  const bool chained = std::ranges::any_of(to_utf32(word), is_hyphen);
  if (chained || is_hyphen(first_code_point(later.substr(tail.size()))))  // As in "state-of-the-art".
    return first.size() < kShortestWord ? chained : has_word(nearby, first);
  if (std::min(first.size(), second.size()) < kShortestWord) return false;
  if (is_all_capitals(tail)) return true;  // Capitals are seldom broken.
  if (!has_word(nearby, first)) return false;
  return std::min(first.size() - 1, second.size()) > kShortestWord + 1 || has_word(nearby, second);
}

// No number opens with a zero, so one that seems to is the next group of digits.
bool breaks_number(std::string_view earlier, std::string_view later) {
  constexpr std::size_t kGroup = 3;
  return earlier.size() > 1 && earlier.ends_with(',') && is_digit(earlier.end()[-2]) &&
         later.starts_with('0') && std::min(later.find_first_not_of("0123456789"), later.size()) == kGroup;
}

// A long address on the web is broken anywhere, with no hyphen.
bool breaks_address(std::string_view earlier, std::string_view later) {
  const std::string_view word = earlier.substr(earlier.rfind(' ') + 1),
                         next = later.substr(0, later.find(' '));
  if (word.ends_with("http:") || word.ends_with("https:") ||
      (word.starts_with("(htt") && !word.contains(')')))
    return true;
  if (!word.contains("://") && !word.starts_with("www.")) return false;
  if (next.contains("://") || next.starts_with('(') || std::string_view("),;").contains(word.back()))
    return false;
  if (word.ends_with('.')) return is_lower(first_code_point(next)) || next.contains('/');
  return std::string_view("_%?=#&").contains(word.back()) ||
         next.find_first_of("/_=%") != std::string_view::npos;
}

}  // namespace

Join join_between(std::string_view earlier, std::string_view later, std::span<const Run> nearby) {
  const char32_t last = last_code_point(earlier), first = first_code_point(later);
  if (last == U'\u00AD') return Join::hyphen;
  if (is_unspaced(last) || is_unspaced(first) || breaks_address(earlier, later) ||
      breaks_number(earlier, later))
    return Join::tight;
  const bool hyphen = is_hyphen(last);
  if (!hyphen && last != U'–' && last != U'—' && last != '/') return Join::space;

  const std::string_view before = earlier.substr(0, earlier.size() - (last < 0x80 ? 1 : 3));
  if (before.empty() || before.ends_with(' ')) return Join::space;
  if (!hyphen) return Join::tight;
  const std::string_view next = leading_letters(later);
  if (is_listed(next, kConjunctions) && later.substr(next.size()).starts_with(' '))
    return Join::space;  // As in "pre- and post-war".
  return belongs_to_word(before, later, nearby) ? Join::tight : Join::hyphen;
}

std::span<const Run> runs_near(const PageContent& page, int run) {
  const std::size_t begin = std::max(0, run - kNearbyRuns);
  return std::span(page.runs).subspan(begin,
                                      std::min<std::size_t>(2 * kNearbyRuns, page.runs.size() - begin));
}

bool has_word(std::span<const Run> runs, std::string_view word) {
  if (word.empty()) return false;
  const std::string_view rest = word.substr(1);
  const Run* previous = nullptr;
  return std::ranges::any_of(runs, [&](const Run& run) {
    const Run* before = std::exchange(previous, &run);
    const std::string_view text = run.text;
    if (text.size() < word.size() || (text[0] | 0x20) != (word[0] | 0x20)) return false;
    if (!text.substr(1).starts_with(rest) || (before && before->text.ends_with('-'))) return false;
    const std::string_view after = text.substr(word.size());
    return after != "-" && !is_letter(first_code_point(after));
  });
}

}  // namespace bifolio::layout
