#include "layout/document/lookalikes.h"

#include <algorithm>
#include <ranges>

#include "layout/document/page_numbers.h"
#include "layout/document/prominence.h"
#include "layout/markers.h"
#include "layout/numerals.h"
#include "layout/rules.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kWidestLetter = 0.62f, kTab = 3, kWideTab = 8;  // Ems.
constexpr float kLarger = 1.15f, kSmaller = 0.95f, kPlainlyLarge = 1.45f;
constexpr float kTagReach = 0.25f;  // Of the column.
constexpr int kFewestEntries = 5;   // A chapter, a section and a subsection may open together; five do not.
constexpr int kFewestInRow = 3;
constexpr int kFewestNumbers = 5;  // A span of dates has four.

using Blocks = std::span<const Block>;

bool is_text_at(Blocks blocks, std::size_t i) { return i < blocks.size() && is_running_text(blocks[i]); }

int largest_of(Blocks blocks, std::span<const int> found) {
  return *std::ranges::max_element(found, {}, [&](int i) { return blocks[i].type.size; });
}

// Not a formula, a date, an amount, an address or a remark in brackets.
bool is_mostly_words(const Block& block) {
  std::size_t formula = 0;
  for (const StyledSpan& span : block.text.spans) formula += span.style.math ? span.end - span.begin : 0;
  std::string_view text = unmarked_text(block);
  if (section_depth(text) > 0)
    text.remove_prefix(std::min(text.find_first_not_of("0123456789. "), text.size()));
  const std::size_t letters = count_code_points(letters_of(text));
  const auto digits = std::ranges::count_if(text, [](char c) { return c >= '0' && c <= '9'; });
  const auto is_within = [&](char open, char close) {
    return text.starts_with(open) && text.find(close) + 1 == text.size();
  };
  return letters >= 2 && 2 * letters > digits && 3 * letters + formula >= count_code_points(text) &&
         5 * formula < 4 * text.size() && !is_within('(', ')') && !is_within('[', ']') &&
         !text.contains('@') && !text.contains("://") && !text.starts_with("www.");
}

// As in "Total: 12.50", which receipts and forms set large.
bool is_label_with_amount(std::string_view text) {
  constexpr std::size_t kLongestUnit = 3;
  const std::size_t colon = std::min(text.find(':'), text.find("："));
  if (colon == std::string_view::npos) return false;
  const std::string_view value = text.substr(colon);
  const auto is_decimal = [](char before, char mark, char after) {
    return is_digit(before) && (mark == '.' || mark == ',') && is_digit(after);
  };
  return std::ranges::contains(value | std::views::adjacent_transform<3>(is_decimal), true) &&
         count_code_points(letters_of(value)) <= kLongestUnit;
}

// A title may hold a number or two, but not one for every other word.
bool is_row_of_numbers(const Block& block) {
  const std::string& text = block.text.plain;
  int numbers = 0;
  for (std::size_t i = 0; i < text.size(); ++i)
    numbers += (i == 0 || text[i - 1] == ' ') && is_digit(text[i]);
  return numbers >= kFewestNumbers && 3 * numbers > count_words(text);
}

// As "November 9, 2020" and "La Jolla, CA 92037".
bool is_date_or_address(std::string_view text) {
  constexpr std::size_t kPostalCode = 5;
  constexpr int kDateWords = 4;
  const std::string_view last = text.substr(text.rfind(' ') + 1);
  if (!text.contains(',') || !has_only(last, "0123456789-")) return false;
  return is_year(last) ? count_words(text) <= kDateWords : last.size() >= kPostalCode;
}

// The text next to it is set just like it, as in a box or on a slide with a larger body.
bool is_local_body(Blocks blocks, std::size_t at, const Body& body) {
  const Block& block = blocks[at];
  const auto is_text_alike = [&](std::size_t i) {
    return i < blocks.size() && (is_running_text(blocks[i]) || is_bulleted(blocks[i])) &&
           is_set_alike(block.type, blocks[i].type, tolerances_of(block.origin));
  };
  return !is_set_alike(block.type, body.type, tolerances_of(block.origin)) &&
         (is_text_alike(at + 1) || (at > 0 && is_text_alike(at - 1)));
}

// An entry without dots, among entries that have them.
bool is_among_leaders(Blocks blocks, std::size_t at) {
  const auto leads = [&](std::size_t i) { return i < blocks.size() && has_leader(blocks[i].text.plain); };
  return is_digit(last_code_point(blocks[at].text.plain)) &&
         (leads(at + 1) || (at > 0 && leads(at - 1) && !is_text_at(blocks, at + 1)));
}

// One of a run of numbered lines that have nothing under them: a list of contents without page numbers.
bool is_in_numbered_list(Blocks blocks, int at) {
  const auto is_entry = [&](int i) {
    if (i < 0 || i >= std::ssize(blocks)) return false;
    const Block& block = blocks[i];
    return is_prose(block) && block.lines.size() <= 2 && section_depth(block.text.plain) > 0 &&
           !ends_sentence(block.text.plain) && !is_contents_entry(block) &&
           blocks[at].type.size < kLarger * block.type.size;
  };
  if (!is_entry(at) || is_text_at(blocks, at + 1)) return false;
  int before = 0, after = 0;
  while (before < kFewestEntries && is_entry(at - before - 1)) ++before;
  while (after < kFewestEntries && is_entry(at + after + 1)) ++after;
  return before + 1 + after >= kFewestEntries;
}

// OCR reads badges, dates and the names on a map like any other words, and errs in their size. Unless they
// are plainly large, what stands at the far right or on a picture is one of those.
bool is_label(const Block& block, const Page& page, const Body& body) {
  if (!is_scanned(block) || block.type.size > kPlainlyLarge * body.type.size) return false;
  const Box& column = block.type.column;
  const bool is_tag = !block.type.bold && !is_right_to_left(first_code_point(block.text.plain)) &&
                      !column.empty() && block.lines.size() == 1 &&
                      block.box.left > column.right - kTagReach * column.width();
  return is_tag || std::ranges::any_of(page.blocks, [&](const Block& other) {
           return other.kind == BlockKind::figure && other.box.contains(block.box.center()) &&
                  2 * other.box.area() < page.width * page.height;
         });
}

// Items of one series have one role. So where OCR makes one stand out, and not the next, it has erred.
bool is_item_of_series(Blocks blocks, int at, std::span<const int> found) {
  const auto number_of = [](const Block& item) {
    const std::string_view digits =
        std::string_view(item.marker)
            .substr(std::min(item.marker.find_first_of("0123456789"), item.marker.size()));
    return std::pair(value_of_number(digits), digits.size() < item.marker.size());
  };
  const Block& block = blocks[at];
  const auto [number, bracketed] = number_of(block);
  if (!is_scanned(block) || number == 0) return false;
  const auto next = std::ranges::find_if(blocks.begin() + at + 1, blocks.end(), [&](const Block& other) {
    return number_of(other).first > 0 && number_of(other).second == bracketed && other.level == block.level;
  });
  return next != blocks.end() && number_of(*next).first == number + 1 &&
         !std::ranges::contains(found, next - blocks.begin());
}

struct Span {
  int begin = 0, end = 0;

  bool contains(int i) const { return begin <= i && i < end; }
};

// Between the title of a paper and its abstract stand its authors and their addresses.
Span find_front_matter(Blocks blocks, const Body& body, int title) {
  if (blocks[title].type.size < kLarger * body.type.size) return {};
  for (int end = title + 1; end < std::ssize(blocks); ++end) {
    const std::string& text = blocks[end].text.plain;
    if (const std::string word = lower_case(leading_letters(text));
        word == "abstract" || word.starts_with("摘"))
      return {0, end};
    if (is_running_text(blocks[end]) && ends_sentence(text)) break;
  }
  return {};
}

bool is_cover(const Page& page) {
  constexpr std::size_t kMostBlocks = 16;
  return page.number == 1 && page.blocks.size() <= kMostBlocks &&
         std::ranges::none_of(page.blocks, [](const Block& block) {
           using enum BlockKind;
           return block.kind == list_item || block.kind == table || block.kind == code ||
                  is_running_text(block) || ends_sentence(block.text.plain);
         });
}

// A list of contents runs from its title to the first running text, or to a heading as large as that title.
Span find_contents(Blocks blocks) {
  const auto title =
      std::ranges::find_if(blocks, [](const Block& block) { return is_contents_title(block.text.plain); });
  if (title == blocks.end()) return {};
  const int end =
      std::find_if(title + 1, blocks.end(),
                   [&](const Block& block) {
                     return is_running_text(block) || block.kind == BlockKind::table ||
                            (block.type.size > kSmaller * title->type.size && !is_contents_entry(block));
                   }) -
      blocks.begin();
  return {static_cast<int>(title - blocks.begin()) + 1,
          end - is_text_at(blocks, end)};  // That text has its heading.
}

struct Suspect {
  const Page& page;
  const Body& body;
  int at = 0;
  Blocks blocks = page.blocks;
  const Block& block = blocks[at];
};

// Emphasis that fills a line or two, between the two halves of a sentence.
bool is_in_sentence(const Suspect& it) {
  if (it.at == 0 || it.at + 1 == std::ssize(it.blocks) || is_scanned(it.block) ||
      (it.block.type.bold && !it.block.marker.empty()))
    return false;
  const Block& before = it.blocks[it.at - 1];
  const float em = it.block.type.size;
  return before.kind == BlockKind::paragraph && before.lines.size() > 1 &&
         !ends_sentence(before.text.plain) && it.block.type.space_above < em / 4 &&
         it.block.type.space_below < em / 4 && em < kLarger * before.type.size;
}

// By its own wording and its neighbours.
constexpr Rule<Suspect> kOwnRules[] = {
    {"not_heading.not_words", false, [](auto& it) { return !is_mostly_words(it.block); }},
    {"not_heading.row_of_numbers", false, [](auto& it) { return is_row_of_numbers(it.block); }},
    {"not_heading.amount", false, [](auto& it) { return is_label_with_amount(it.block.text.plain); }},
    {"not_heading.date_or_address", false, [](auto& it) { return is_date_or_address(it.block.text.plain); }},
    {"not_heading.tabbed", false, [](auto& it) { return is_spread(it.block, kWideTab); }},
    {"not_heading.caption", false, [](auto& it) { return opens_caption(it.block.text.plain); }},
    {"not_heading.contents_entry", false,
     [](auto& it) { return is_contents_entry(it.block) || is_among_leaders(it.blocks, it.at); }},
    {"not_heading.in_sentence", false, is_in_sentence},
    {"not_heading.local_body", false, [](auto& it) { return is_local_body(it.blocks, it.at, it.body); }},
    {"not_heading.label", false, [](auto& it) { return is_label(it.block, it.page, it.body); }},
};

// The blocks that pass those rules, and what they show of the page.
struct Company {
  const Page& page;
  const Body& body;
  std::vector<int> found;
  int title = largest_of(page.blocks, found);
  Span front_matter = find_front_matter(page.blocks, body, title);
  Span contents = find_contents(page.blocks);
  bool cover = is_cover(page);
};

struct Member {
  const Company& company;
  int at = 0;
  Blocks blocks = company.page.blocks;
};

// Several in a row, all set alike and with nothing under them, are a list of some kind.
bool is_in_row(const Member& it) {
  const Blocks blocks = it.blocks;
  if (opens_division(blocks[it.at].text.plain)) return false;
  const auto follows = [&](int i) {
    const auto& found = it.company.found;
    return std::ranges::binary_search(found, i - 1) && std::ranges::binary_search(found, i) &&
           section_depth(blocks[i].text.plain) <= section_depth(blocks[i - 1].text.plain) &&
           is_set_alike(blocks[i - 1].type, blocks[i].type, tolerances_of(blocks[i].origin));
  };
  int begin = it.at, end = it.at + 1;
  while (end - begin <= kFewestInRow && follows(begin)) --begin;
  while (end - begin <= kFewestInRow && follows(end)) ++end;
  return end - begin >= kFewestInRow + is_text_at(blocks, end);
}

constexpr Rule<Member> kCompanyRules[] = {
    {"not_heading.byline", false,
     [](auto& it) { return it.at != it.company.title && it.company.front_matter.contains(it.at); }},
    // A cover has one heading, its title. The date and the authors are large too, but head nothing.
    {"not_heading.cover_line", false,
     [](auto& it) {
       return it.company.cover && it.blocks[it.at].type.size < it.blocks[it.company.title].type.size;
     }},
    {"not_heading.in_contents", false, [](auto& it) { return it.company.contents.contains(it.at); }},
    {"not_heading.numbered_list", false, [](auto& it) { return is_in_numbered_list(it.blocks, it.at); }},
    {"not_heading.item_of_series", false,
     [](auto& it) { return is_item_of_series(it.blocks, it.at, it.company.found); }},
    {"not_heading.one_of_a_row", false, is_in_row},
};

}  // namespace

bool is_spread(const Block& block, float tab) {
  const Line& line = block.lines.back();
  const float letters = line.end - line.begin;
  return line.box.width() > (kWidestLetter * letters + tab) * block.type.size;
}

bool is_contents_entry(const Block& block) {
  const std::string_view text = block.text.plain;
  if (has_leader(text)) return true;
  const std::string_view last = text.substr(text.rfind(' ') + 1);
  return !block.lines.empty() && (is_digit(last_code_point(last)) || roman_value(last) > 0) &&
         is_spread(block, kTab);
}

std::vector<std::string_view> find_lookalikes(const Page& page, const Body& body,
                                              std::span<const int> prominent) {
  std::vector<std::string_view> rules(prominent.size());
  std::vector<int> passed;
  for (auto [at, name] : std::views::zip(prominent, rules)) {
    if (const auto* rule = decide(kOwnRules, Suspect{page, body, at}))
      name = rule->name;
    else
      passed.push_back(at);
  }
  if (passed.empty()) return rules;
  const Company company{page, body, std::move(passed)};
  for (auto [at, name] : std::views::zip(prominent, rules))
    if (const auto* rule = name.empty() ? decide(kCompanyRules, Member{company, at}) : nullptr)
      name = rule->name;
  return rules;
}

}  // namespace bifolio::layout
