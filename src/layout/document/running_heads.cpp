// A row in the margin is furniture if it holds the page's number, if its wording recurs in the same place on
// other pages, or if most pages have a lone line of that size just there, as they do when the head names the
// current section. The more it looks like text, the more pages have to agree.
#include "layout/document/running_heads.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <utility>

#include "layout/document/page_numbers.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kSamePlace = 0.4f, kNearPlace = 1.2f;  // Ems.
constexpr float kSameSize = 0.05f;
constexpr float kHalf = 0.5f, kMost = 0.8f;  // Of the pages.
constexpr int kFewPages = 6;  // In so short a document, a head that alternates may be seen only twice.
constexpr std::size_t kNumberedPages = 3;

Box frame_of(const Page& page) { return {0, 0, page.width, page.height}; }

std::vector<int> numbers_in(std::string_view text) {
  std::vector<int> numbers;
  for (const char* at = text.begin();
       (at = std::find_if(at, text.end(), [](char c) { return c >= '0' && c <= '9'; })) != text.end();)
    at = std::from_chars(at, text.end(), numbers.emplace_back()).ptr;
  return numbers;
}

}  // namespace

RunningHeads::RunningHeads(Pages sample, float body_size) : body_size_(body_size) {
  std::map<int, std::set<int>> pages_by_offset;
  for (const Page* page : sample) {
    pages_ += std::ranges::any_of(
        page->blocks, [](const Block& block) { return !is_scanned(block) && !block.lines.empty(); });
    for (const Edge edge : {Edge::top, Edge::bottom})
      for (const MarginRow& row : margin_rows(*page, frame_of(*page), edge, false))
        for (const int i : row.blocks) {
          const Mark& mark = marks_.emplace_back(mark_of(*page, page->blocks[i], row, edge));
          for (const std::string_view number : outer_numbers(page->blocks[i].text.plain))
            if (!number.empty() && mark.clear && !mark.titled)
              pages_by_offset[value_of_number(number) - page->number].insert(page->number);
        }
  }
  for (const auto& [offset, pages] : pages_by_offset)
    if (pages.size() >= std::clamp<std::size_t>(pages_, 2, kNumberedPages)) offsets_.push_back(offset);
}

void RunningHeads::label(Page& page) const {
  for (const Edge edge : {Edge::top, Edge::bottom})
    for (const MarginRow& row : margin_rows(page, frame_of(page), edge, false)) {
      const auto runs = [&](int i) {
        return is_running(page, page.blocks[i], mark_of(page, page.blocks[i], row, edge));
      };
      if (!holds_page_number(page, row, body_size_) && std::ranges::none_of(row.blocks, runs)) break;
      for (const int i : row.blocks) {
        make_furniture(page.blocks[i], edge);
        page.blocks[i].recurs = true;
        if (page.label.empty()) page.label = own_number(page, page.blocks[i]);
      }
    }
}

RunningHeads::Mark RunningHeads::mark_of(const Page& page, const Block& block, const MarginRow& row,
                                         Edge edge) const {
  const float scale = block.type.size / body_size_;
  const bool bold_title =
      edge == Edge::top && block.type.bold && scale > kSmallerType && block.box.width() < page.width / 2;
  return {.page = page.number,
          .edge = edge,
          .depth = depth_of(block.box, frame_of(page), edge),
          .size = block.type.size,
          .clear = row.clearance > kClearance * body_size_ && block.lines.size() == 1 &&
                   block.kind != BlockKind::footnote,
          .titled = scale > kLargerType || bold_title,
          .letters = letters_of(block.text.plain),
          .numbers = numbers_in(block.text.plain)};
}

bool RunningHeads::is_running(const Page& page, const Block& block, const Mark& mark) const {
  if (is_furniture(block.kind)) return true;
  if (block.kind == BlockKind::footnote && !block.marker.empty()) return false;
  if (page.number == 1 && mark.titled && mark.edge == Edge::top)
    return false;  // The title, which later pages repeat.
  return (mark.clear && !mark.titled && !own_number(page, block).empty() && !has_leader(block.text.plain)) ||
         recurs(mark);
}

bool RunningHeads::recurs(const Mark& mark) const {
  const bool small = mark.size < kSmallerType * body_size_;
  // Only the page's number may change. Any other number, such as an invoice's, is content.
  const auto reads_alike = [&](const Mark& other) {
    const auto agree = [&](long a, long b) {
      return a == b || (!mark.titled && a - b == mark.page - other.page);
    };
    return other.letters == mark.letters && (small || std::ranges::equal(mark.numbers, other.numbers, agree));
  };
  int worded = 1, placed = 1, last_worded = 0, last_placed = 0;  // Pages, with this one.
  for (const Mark& other : marks_) {
    if (other.page == mark.page || other.edge != mark.edge ||
        std::abs(other.size / mark.size - 1) > kSameSize)
      continue;
    const float distance = std::abs(other.depth - mark.depth) / mark.size;
    if (distance < kNearPlace && reads_alike(other))
      worded += std::exchange(last_worded, other.page) != other.page;
    if (distance < kSamePlace && other.clear) placed += std::exchange(last_placed, other.page) != other.page;
  }
  const bool common = worded >= kHalf * pages_;
  if (mark.size > kLargerType * body_size_) return worded > 2 && common;
  if (worded > (small || pages_ <= kFewPages ? 1 : 2) && (mark.clear || small || common)) return true;
  return mark.clear && !mark.titled && placed > 2 && placed >= (small ? kHalf : kMost) * pages_ &&
         (small || mark.numbers.empty());
}

std::string_view RunningHeads::own_number(const Page& page, const Block& block) const {
  for (const std::string_view number : outer_numbers(block.text.plain))
    if (!number.empty() &&
        (number == page.label || std::ranges::contains(offsets_, value_of_number(number) - page.number)))
      return number;
  return {};
}

}  // namespace bifolio::layout
