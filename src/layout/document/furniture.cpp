// Furniture is peeled from the edge of the page inward, row by row, and the first row that is not furniture
// ends it. A row is furniture if it holds the page number, if its wording recurs in the same place on other
// pages, or if most pages have a lone row of that size just there, as they do when the head names the current
// section.
#include "layout/document/furniture.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "layout/markers.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kMargin = 0.17f;        // Of the page's height. Books and LaTeX leave this much.
constexpr float kOuterMargin = 0.085f;  // Running text seldom comes this close to the edge.
constexpr float kSamePlace = 0.4f;      // Ems.
constexpr float kClearance = 0.9f;      // Ems of white between furniture and text.
constexpr float kLarger = 1.12f;        // Than the body: a chapter's title, which may open many pages.
constexpr std::size_t kMostRows = 4, kMostParts = 12, kMostLines = 4, kLongestNumber = 24;
// For a text layer and for a scan. A receipt or a slide has fewer, and no margins to speak of.
constexpr std::size_t kFewestProseLines[] = {5, 8};
constexpr float kSmaller = 0.95f;
constexpr std::string_view kPageWords =
    "page p pg of seite von página pagina pag de di sur van blz стр из 第 页 頁 共 页共";

bool may_be_furniture(const Block& block) {
  const bool text = is_prose(block) || block.kind == BlockKind::code || block.kind == BlockKind::footnote;
  return (text || is_furniture(block.kind)) && block.origin != Origin::tags &&
         block.lines.size() <= kMostLines;
}

float depth_of(const Box& box, const Box& frame, bool top) {
  return top ? box.top - frame.top : frame.bottom - box.bottom;
}

struct Row {
  std::vector<int> blocks;
  float clearance = INFINITY;  // To whatever comes next, going inward.
  float reach = -INFINITY;     // The depth of its inner edge.
};

// The rows of short blocks in one margin, from the edge inward.
std::vector<Row> margin_rows(const Page& page, const Box& frame, bool top, bool scanned) {
  std::vector<int> order;
  for (int i = 0; i < std::ssize(page.blocks); ++i) {
    const Block& block = page.blocks[i];
    const bool side_stamp = is_furniture(block.kind) && block.box.height() > kMargin * frame.height();
    const bool picture = block.kind == BlockKind::figure || block.kind == BlockKind::comment;
    if (!picture && !side_stamp && is_scanned(block) == scanned) order.push_back(i);
  }
  const auto depth = [&](int i) { return depth_of(page.blocks[i].box, frame, top); };
  std::ranges::stable_sort(order, {}, depth);

  std::vector<Row> rows;
  for (auto at = order.begin(); at != order.end() && rows.size() < kMostRows;) {
    Row row;
    do {
      const Block& block = page.blocks[*at];
      row.reach = std::max(row.reach, depth(*at) + block.box.height());
      if (!may_be_furniture(block) || row.blocks.size() == kMostParts || row.reach > kMargin * frame.height())
        return rows;
      row.blocks.push_back(*at);
    } while (++at != order.end() && depth(*at) < row.reach - page.blocks[row.blocks[0]].type.size / 3);
    if (at != order.end()) row.clearance = depth(*at) - row.reach;
    rows.push_back(std::move(row));
  }
  return rows;
}

std::string full_text(const Block& block) {
  return block.marker.empty() ? block.text.plain : block.marker + ' ' + block.text.plain;
}

bool is_number(const Block& block) { return !printed_number(full_text(block)).empty(); }

void make_furniture(Block& block, bool top) {
  restore_marker(block);
  block.level = 0;
  block.kind = is_number(block) ? BlockKind::page_number : top ? BlockKind::header : BlockKind::footer;
}

bool holds_number(const Page& page, const Row& row) {
  return std::ranges::any_of(row.blocks, [&](int i) {
    return is_number(page.blocks[i]) && row.clearance > page.blocks[i].type.size / 3;
  });
}

// The numbers with which the text begins and ends.
std::array<std::string_view, 2> outer_numbers(std::string_view text) {
  const std::string_view first = text.substr(0, text.find(' ')), last = text.substr(text.rfind(' ') + 1);
  return {printed_number(first), printed_number(last)};
}

int value_of(std::string_view number) {
  int value = roman_value(number);
  std::from_chars(number.begin(), number.end(), value);
  return value;
}

// Small type, or a phrase that is neither a sentence nor a title.
bool is_slight(const Block& block, float em, bool top) {
  if (block.type.size > kLarger * em || !block.marker.empty() || block.lines.size() > 2) return false;
  return block.type.size < kSmaller * em || (!ends_sentence(block.text.plain) && !(top && block.type.bold));
}

// Books, proceedings and manuals have such lines well inside the page: a small title with the page number at
// one end, or a few words that are spread along the foot.
bool is_spread(const Block& block, float em, bool top) {
  if (block.lines.size() != 1 || block.type.bold || block.kind != BlockKind::paragraph ||
      ends_sentence(block.text.plain) || has_leader(block.text.plain))
    return false;
  const auto [first, last] = outer_numbers(block.text.plain);
  if (block.type.size < em && first.empty() != last.empty()) return true;
  return !top && !is_scanned(block) &&
         block.box.width() > count_code_points(block.text.plain) * block.type.size;
}

Box frame_of(const Page& page) { return {0, 0, page.width, page.height}; }

}  // namespace

std::string_view printed_number(std::string_view text) {
  if (text.size() > kLongestNumber) return {};
  std::string_view number;
  int numbers = 0;
  while (!text.empty()) {
    const std::string_view word = leading_letters(text);
    const std::string_view token = word.empty() ? text.substr(0, text.find_first_not_of("0123456789")) : word;
    if (token.empty()) {
      if (!std::u32string_view(U" -–—/|·•[]()~.,，\u00A0").contains(take_code_point(text))) return {};
      continue;
    }
    text.remove_prefix(token.size());
    if (!word.empty() && is_listed(lower_case(word), kPageWords)) continue;
    if (word.empty() ? token.size() > 4 : roman_value(word) == 0 || roman_value(word) >= 50) return {};
    if (numbers == 1 && (*(token.data() - 1) == '.' || *(token.data() - 1) == ',')) return {};  // An amount.
    if (++numbers == 1) number = token;
  }
  return numbers <= 2 ? number : std::string_view{};
}

RunningHeads::RunningHeads(Pages sample, float body_size) : body_size_(body_size) {
  std::map<int, std::set<int>> pages_by_offset;
  for (const Page* page : sample) {
    pages_ += std::ranges::any_of(
        page->blocks, [](const Block& block) { return !is_scanned(block) && !block.lines.empty(); });
    for (const bool top : {true, false})
      for (const Row& row : margin_rows(*page, frame_of(*page), top, false))
        for (const int i : row.blocks) {
          marks_.push_back(mark_of(*page, page->blocks[i], top));
          marks_.back().clear = row.clearance > kClearance * body_size && page->blocks[i].lines.size() == 1;
          for (const std::string_view number : outer_numbers(page->blocks[i].text.plain))
            if (!number.empty() && marks_.back().clear && marks_.back().size < kLarger * body_size)
              pages_by_offset[value_of(number) - page->number].insert(page->number);
        }
  }
  for (const auto& [offset, pages] : pages_by_offset)
    if (pages.size() >= 3 || std::ssize(pages) == pages_) offsets_.push_back(offset);
  if (pages_ < 2) offsets_.clear();
}

RunningHeads::Mark RunningHeads::mark_of(const Page& page, const Block& block, bool top) {
  return {page.number,     top,   depth_of(block.box, frame_of(page), top),
          block.type.size, false, letters_of(block.text.plain)};
}

bool RunningHeads::recurs(const Mark& mark) const {
  int same_wording = 0, same_place = 0, worded_page = 0, placed_page = 0;
  for (const Mark& other : marks_) {
    if (other.page == mark.page || other.top != mark.top || std::abs(other.size - mark.size) > mark.size / 20)
      continue;
    const float distance = std::abs(other.depth - mark.depth) / mark.size;
    if (distance < 3 * kSamePlace && other.wording == mark.wording)
      same_wording += std::exchange(worded_page, other.page) != other.page;
    if (distance < kSamePlace && other.clear)
      same_place += std::exchange(placed_page, other.page) != other.page;
  }
  if (mark.size > kLarger * body_size_) return same_wording >= 2 && 2 * same_wording >= pages_;
  const bool small = mark.size < kSmaller * body_size_;
  if (same_wording >= (small || pages_ <= 4 ? 1 : 2) &&
      (mark.clear || small || 2 * (same_wording + 1) >= pages_))
    return true;
  return mark.clear && same_place >= 2 && 3 * (same_place + 1) >= (small ? 1.5f : 2.4f) * pages_;
}

std::string_view RunningHeads::own_number(const Page& page, const Block& block) const {
  for (const std::string_view number : outer_numbers(block.text.plain))
    if (!number.empty() &&
        (number == page.label || std::ranges::contains(offsets_, value_of(number) - page.number)))
      return number;
  return {};
}

bool RunningHeads::is_running(const Page& page, const Block& block, bool top, float clearance) const {
  if (is_furniture(block.kind)) return true;
  const bool note = block.kind == BlockKind::footnote;
  if (note && !block.marker.empty()) return false;
  Mark mark = mark_of(page, block, top);
  mark.clear = clearance > kClearance * body_size_ && block.lines.size() == 1 && !note;
  const bool numbered = mark.clear && mark.size < kLarger * body_size_ && !own_number(page, block).empty() &&
                        (!top || !block.type.bold || block.lines[0].box.width() > page.width / 2) &&
                        !has_leader(block.text.plain);
  return numbered || recurs(mark);
}

void RunningHeads::label(Page& page) const {
  for (const bool top : {true, false})
    for (const Row& row : margin_rows(page, frame_of(page), top, false)) {
      const auto runs = [&](int i) { return is_running(page, page.blocks[i], top, row.clearance); };
      if (!holds_number(page, row) && std::ranges::none_of(row.blocks, runs)) break;
      for (const int i : row.blocks) {
        Block& block = page.blocks[i];
        if (block.kind == BlockKind::footnote && !block.marker.empty()) continue;
        make_furniture(block, top);
        if (page.label.empty()) page.label = own_number(page, block);
      }
    }
}

void label_lone_page(Page& page, const Box& frame, bool scanned) {
  const Page* const pages[] = {&page};
  const float em = body_of(pages, scanned).type.size;
  std::size_t prose_lines = 0;
  for (const Block& block : page.blocks)
    if (block.lines.size() > 1 || block.kind == BlockKind::table)
      prose_lines += block.lines.size() + block.table.rows;
  const bool has_margins = prose_lines >= kFewestProseLines[scanned];

  for (const bool top : {true, false}) {
    const std::vector<Row> rows = margin_rows(page, frame, top, scanned);
    std::size_t count = 0;  // Rows may stand close together, as long as the last is clear of the text.
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Row& row = rows[i];
      const bool slight =
          std::ranges::all_of(row.blocks, [&](int at) { return is_slight(page.blocks[at], em, top); });
      const bool numbered = holds_number(page, row) && (slight || row.blocks.size() == 1);
      const bool outer = row.reach < kOuterMargin * frame.height() ||
                         (i == 0 && is_spread(page.blocks[row.blocks[0]], em, top));
      if (!numbered && !(slight && outer && has_margins)) break;
      if (row.clearance > kClearance * em || (numbered && has_margins)) count = i + 1;
    }
    for (const Row& row : std::span(rows).first(count))
      for (const int i : row.blocks) make_furniture(page.blocks[i], top);
  }
}

void take_label(Page& page) {
  const auto number = std::ranges::find(page.blocks, BlockKind::page_number, &Block::kind);
  if (page.label.empty() && number != page.blocks.end()) page.label = printed_number(number->text.plain);
}

}  // namespace bifolio::layout
