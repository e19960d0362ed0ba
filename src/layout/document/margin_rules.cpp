#include "layout/document/margin_rules.h"

#include <algorithm>
#include <functional>
#include <ranges>

#include "layout/document/lookalikes.h"
#include "layout/document/page_numbers.h"
#include "layout/markers.h"
#include "layout/numerals.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kHalf = 0.5f, kMost = 0.8f;  // Of the pages.
constexpr int kFewPages = 6;  // In so short a document, a head that alternates may be seen only twice.
constexpr float kLargestNumber = 1.8f;  // Against the body. A larger number is a chapter's,
constexpr int kMostChapters = 40;       // unless it is higher than this.
constexpr int kGuideWords = 5;          // A dictionary has its first and last entry beside the number.
constexpr float kLargestHead = 1.4f;
// Of the page's height. Running text seldom comes as close to the edge as the outer margin.
constexpr float kTrim = 0.035f, kOuterMargin = 0.085f, kInnerMargin = 0.14f;
constexpr float kOffCentre = 1.5f, kWellClear = 1.1f, kFarApart = 2, kTab = 3, kWideTab = 6;  // Ems.

bool is_within(const MarginCase& it, float margin) {
  return it.row.reach < margin * it.block.type.sheet.height();
}
bool is_outer(const MarginCase& it) { return is_within(it, kOuterMargin); }
bool is_clear_by(const MarginCase& it, float ems) { return it.row.clearance > ems * it.sheet.body.size; }

bool is_centred_line(const Block& block) {
  return is_centred_on_sheet(block) && block.type.place.width() < block.type.sheet.width() / 2;
}

bool is_high_number(std::string_view number) {
  return value_of_number(number) > kMostChapters && !is_year(number);
}

// The outermost line of a page that has no others to be compared with.
bool is_lone_line(const MarginCase& it) {
  return it.sheet.alone && it.outermost && it.block.lines.size() == 1 &&
         it.block.kind != BlockKind::footnote && !opens_caption(it.text()) && !has_leader(it.text());
}

bool is_lone_line_of_prose(const MarginCase& it) { return it.sheet.has_prose && is_lone_line(it); }

bool is_bare_number(const MarginCase& it) {
  const float em = it.sheet.body.size, size = it.block.type.size;
  const std::string_view number = printed_number(it.text());
  if (number.empty()) return false;
  if (is_lone_line_of_prose(it) && is_outer(it) && is_high_number(number)) return true;
  // A scan may be of anything, such as a receipt that ends in its total.
  const bool evident = is_scanned(it.block)
                           ? it.row.clearance > (it.sheet.typeset ? size / 3 : kClearance * em) &&
                                 (it.row.blocks.size() == 1 || it.in_slight_row)
                           : it.row.clearance > size / 3 || !it.mark.number.empty();
  return evident && (em == 0 || size < kLargestNumber * em || it.row.edge == Edge::bottom);
}

bool is_set_as_body(const MarginCase& it) {
  return it.mark.plain && !(is_outer(it) && is_centred_line(it.block));
}

// As the addressee of a letter and the result of a test are, however often one of them comes again.
bool is_filled_in(const MarginCase& it) {
  return is_set_as_body(it) && it.seen.varies &&
         (!it.has_company || (it.text().contains(':') && !opens_division(it.text())));
}

bool recurs(const MarginCase& it) {
  const auto& [pages, worded, placed, varies] = it.seen;
  return !it.mark.large && worded > (it.mark.small || pages <= kFewPages ? 1 : 2) &&
         (it.mark.clear || it.mark.small || worded >= kHalf * pages);
}

// As a head that names the current section does.
bool keeps_its_place(const MarginCase& it) {
  const MarginMark& mark = it.mark;
  return mark.clear && !mark.titled && !is_set_as_body(it) && it.seen.placed > 2 &&
         it.seen.placed >= (mark.small ? kHalf : kMost) * it.seen.pages;
}

bool has_outer_number(std::string_view text, const auto& is_wanted) {
  return std::ranges::any_of(outer_numbers(text),
                             [&](std::string_view number) { return !number.empty() && is_wanted(number); });
}

// A title has no number that a tab sets off, and none that is too high for a section's.
bool is_head_with_number(const MarginCase& it) {
  if (!is_lone_line(it) || !it.sheet.typeset || it.row.edge != Edge::top || !is_within(it, kInnerMargin))
    return false;
  const auto is_number = [](auto word) { return is_high_number(printed_number(std::string_view(word))); };
  if (is_spread(it.block, kTab))
    return has_outer_number(it.text(), is_high_number) ||
           (count_words(it.text()) <= kGuideWords &&
            std::ranges::any_of(std::views::split(it.text(), ' '), is_number));
  return !it.mark.plain && !opens_division(it.text()) && has_outer_number(it.text(), is_high_number) &&
         (is_outer(it) || is_clear_by(it, kWellClear) || is_all_capitals(it.text())) &&
         it.block.type.size < kLargestNumber * it.sheet.body.size;
}

// Books and proceedings set their heads well inside the page: a small title, with the number at one end.
bool is_numbered_line(const MarginCase& it) {
  const Block& block = it.block;
  if (!is_lone_line(it) || block.kind == BlockKind::code || ends_sentence(it.text()) ||
      (it.text().contains(':') && it.mark.plain))
    return false;
  const bool has_number = has_outer_number(it.text(), std::not_fn(is_year));
  if (has_number && !it.mark.large && is_spread(block, kWideTab) && is_clear_by(it, kWellClear) &&
      count_words(it.text()) > 2)
    return true;
  if (it.row.edge == Edge::bottom) return has_number && is_outer(it) && is_clear_by(it, kFarApart);
  const auto [first, last] = outer_numbers(it.text());
  // OCR may miss that it is a point smaller. A section has its number first, and a chapter its label.
  const bool small =
      block.type.size < it.sheet.body.size ||
      (is_scanned(block) && it.mark.plain && has_number && first.empty() && !opens_division(it.text()));
  return it.sheet.typeset && block.marker.empty() && first.empty() != last.empty() && small &&
         !block.type.bold;
}

// A page that bears a later number than 1 has no title in line with it. But a section's title follows its
// number.
bool is_beside_number(const MarginCase& it) {
  const auto is_later_number = [&](int i) {
    const Block& other = it.sheet.page.blocks[i];
    const std::string_view number = printed_number(other.text.plain);
    const float gap = it.block.type.place.left - other.type.place.right;
    return value_of_number(number) > 1 && (is_high_number(number) || gap < 0 || gap > kTab * other.type.size);
  };
  return it.has_company && is_lone_line(it) && it.sheet.typeset &&
         std::ranges::any_of(it.row.blocks, is_later_number);
}

// Where no title stands: at the very edge, or at the right. Nor is a title mostly digits, or one of several
// in a row.
bool is_out_of_title_place(const MarginCase& it) {
  if (!is_lone_line(it) || it.row.edge != Edge::top || !is_outer(it)) return false;
  const std::string_view text = it.text();
  const Typography& type = it.block.type;
  const bool modest = type.size < kLargestHead * it.sheet.body.size && !ends_sentence(text);
  const bool clear = is_clear_by(it, kWellClear);
  if (modest && clear && it.sheet.typeset && !text.contains(':') &&
      (it.row.blocks.size() > 1 || is_within(it, kTrim)))
    return true;
  const bool at_right = it.row.blocks.size() == 1 && type.place.left > type.sheet.center().x &&
                        !is_right_to_left(first_code_point(text));
  const auto digits = std::ranges::count_if(text, [](char c) { return is_digit(c); });
  return it.sheet.has_prose && ((modest && at_right) || digits > std::ssize(letters_of(text)));
}

// What publishers, archives and browsers print on a page that they hand out.
bool reads_like_imprint(std::string_view text) {
  constexpr std::string_view kSigns =
      "doi:|doi |doi.org|issn|©|copyright|://|www.|downloaded|printed|vol.|volume |et al|rights reserved|"
      "published by|author manuscript|page ";
  const std::string lower = lower_case(text);
  return std::ranges::any_of(std::views::split(kSigns, '|'),
                             [&](auto sign) { return lower.contains(std::string_view(sign)); });
}

bool is_imprint(const MarginCase& it) {
  const bool fits = is_outer(it) || (it.mark.small && it.row.edge == Edge::bottom) ||
                    (it.outermost && it.block.lines.size() == 1 && !it.mark.plain);
  const bool is_body = it.mark.plain && it.block.lines.size() > 1 && !is_clear_by(it, kWellClear);
  return it.sheet.alone && !is_body && fits && !it.mark.large && it.block.kind != BlockKind::footnote &&
         reads_like_imprint(it.text());
}

// No heading closes a page, and no sentence is a line of its own so far down.
bool is_last_line(const MarginCase& it) {
  if (!it.is_judged_alone() || it.row.edge != Edge::bottom || it.block.lines.size() > 2 ||
      it.block.kind == BlockKind::footnote || !it.block.marker.empty())
    return false;
  const bool far = it.outermost && is_clear_by(it, kFarApart) && !ends_sentence(it.text());
  return it.mark.plain ? far && is_outer(it) && is_lone_line_of_prose(it) && !it.text().contains(':')
                       : far || is_outer(it);
}

// What is over a page that opens in mid-sentence, or over a larger title, heads nothing.
bool heads_nothing(const MarginCase& it) {
  if (!it.is_judged_alone() || it.row.edge != Edge::top || !it.outermost || it.block.lines.size() > 2 ||
      is_bulleted(it.block) || (!it.block.marker.empty() && !is_clear_by(it, kFarApart)))
    return false;
  const std::vector<Block>& blocks = it.sheet.page.blocks;
  auto rest = blocks | std::views::filter([&](const Block& block) {
                return block.kind == BlockKind::paragraph && block.type.aside == Aside::none &&
                       depth_of(block, Edge::top) > it.row.reach && is_scanned(block) == is_scanned(it.block);
              });
  if (rest.empty()) return false;
  const Block& first = rest.front();
  const bool runs_on =
      is_lower(first_code_point(first.text.plain)) && first.lines.size() > 1 &&
      (!it.mark.plain || (is_scanned(it.block) && is_clear_by(it, kWellClear) && !ends_sentence(it.text()) &&
                          has_outer_number(it.text(), std::not_fn(is_year))));
  const auto is_greater = [&](const Block& block) {
    return block.type.size > kExact.larger * it.block.type.size && count_words(block.text.plain) > 1;
  };
  return runs_on || (is_outer(it) && !it.mark.plain && !(it.mark.large && is_centred_on_sheet(it.block)) &&
                     std::ranges::any_of(rest, is_greater));
}

// A line of other type than the text's, or in several parts, well clear of it.
bool is_set_off(const MarginCase& it) {
  const bool three_parts =
      it.row.blocks.size() == 3 && it.row.edge == Edge::bottom;  // As word processors offer.
  const auto is_one_line = [&](int i) { return it.sheet.page.blocks[i].lines.size() == 1; };
  return it.is_judged_alone() && it.outermost && std::ranges::all_of(it.row.blocks, is_one_line) &&
         ((three_parts && !it.block.type.bold) ||
          (is_slight(it) && is_within(it, kInnerMargin) && is_clear_by(it, kWellClear) &&
           (it.mark.small || it.row.blocks.size() > 1))) &&
         it.block.kind != BlockKind::footnote && !opens_caption(it.text());
}

// A form or a table may end in a note that reaches into the margin.
bool is_note(const MarginCase& it) {
  const std::string_view label = leading_letters(it.text());
  return it.row.edge == Edge::bottom && it.text().substr(label.size()).starts_with(':') &&
         is_listed(lower_case(label), "note notes");
}

using enum MarginVerdict;

constexpr Rule<MarginCase, MarginVerdict> kMarginRules[] = {
    {"furniture.artifact", furniture, [](auto& it) { return it.block.type.aside == Aside::artifact; }},
    {"not_furniture.footnote", text,
     [](auto& it) { return it.block.kind == BlockKind::footnote && !it.block.marker.empty(); }},
    {"not_furniture.note_or_marker", text,
     [](auto& it) {
       return it.sheet.alone && (it.text().starts_with('*') || list_marker(it.text()) == it.text()) &&
              printed_number(it.text()).empty();
     }},
    {"furniture.number", furniture, is_bare_number},
    {"furniture.head_with_number", furniture, is_head_with_number},
    {"furniture.beside_number", furniture, is_beside_number},
    {"furniture.imprint", furniture,
     [](auto& it) { return is_lone_line_of_prose(it) && is_within(it, kTrim) && is_imprint(it); }},
    {"furniture.imprint", if_clear, is_imprint},
    {"furniture.stamp_on_scan", if_clear,
     [](auto& it) { return is_outer(it) && !is_scanned(it.block) && it.sheet.on_scan; }},
    {"furniture.heads_nothing", if_clear, heads_nothing},
    {"furniture.no_place_for_title", if_clear, is_out_of_title_place},
    // Later pages may repeat it.
    {"not_furniture.title", text,
     [](auto& it) { return it.sheet.page.number == 1 && it.mark.titled && it.row.edge == Edge::top; }},
    {"furniture.holds_number", furniture,
     [](auto& it) {
       return !it.mark.number.empty() && it.mark.clear && !it.mark.titled && !has_leader(it.text());
     }},
    {"not_furniture.filled_in", text, is_filled_in},
    {"furniture.recurs", furniture, recurs},
    {"furniture.same_place", furniture, keeps_its_place},
    {"furniture.beside_furniture", furniture,
     [](auto& it) {
       return it.has_company && !it.mark.large && (it.mark.small || !ends_sentence(it.text()));
     }},
    {"not_furniture.note", text, is_note},
    {"furniture.set_off", if_clear, is_set_off},
    {"furniture.last_line", if_clear, is_last_line},
    {"furniture.numbered_line", if_clear, is_numbered_line},
    {"furniture.outer_margin", if_clear,
     [](auto& it) { return it.is_judged_alone() && is_slight(it) && is_outer(it); }},
    {"not_furniture.set_as_text", text, otherwise},
};

}  // namespace

bool is_centred_on_sheet(const Block& block) {
  return std::abs(block.type.place.center().x - block.type.sheet.center().x) < kOffCentre * block.type.size;
}

bool is_slight(const MarginCase& it) {
  if (it.mark.large || is_bulleted(it.block) || it.block.lines.size() > (it.mark.plain ? 1 : 2)) return false;
  if (!it.block.marker.empty())
    return it.mark.small && it.row.edge == Edge::top && !ends_sentence(it.text());  // An initial.
  return it.mark.small || (!ends_sentence(it.text()) && !(it.row.edge == Edge::top && it.block.type.bold));
}

const Rule<MarginCase, MarginVerdict>& judge_margin(const MarginCase& it) {
  return *decide(kMarginRules, it);
}

}  // namespace bifolio::layout
