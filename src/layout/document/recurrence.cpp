#include "layout/document/recurrence.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "layout/document/page_numbers.h"
#include "layout/document/prominence.h"
#include "layout/words.h"

namespace bifolio::layout {
namespace {

constexpr float kSamePlace = 0.4f, kNearPlace = 1.2f;  // Ems.
// Against the body. Furniture is seldom larger, as a title is, and is often smaller.
constexpr float kLarger = 1.12f, kSmaller = 0.95f;
constexpr float kUsualSize =
    1 / 60.f;  // Of the paper's width. No smaller type is large, even beside small print.
constexpr std::size_t kNumberedPages = 3;
constexpr float kFewestBanners = 4, kBannerShare = 0.8f;  // Pages.

void for_each_in_margins(Pages sample, const auto& visit) {
  for (const Page* page : sample)
    for (const Edge edge : {Edge::top, Edge::bottom})
      for (const MarginRow& row : margin_rows(*page, edge, false))
        for (const int i : row.blocks) visit(*page, page->blocks[i], row);
}

}  // namespace

SampleMargins::SampleMargins(Pages sample, const Typography& body) {
  pages_ = std::ranges::count_if(sample, [](const Page* page) {
    return std::ranges::any_of(page->blocks,
                               [](const Block& block) { return !is_scanned(block) && !block.lines.empty(); });
  });
  for (const Page* page : sample) {
    std::set<std::string_view> large;
    for (const Block& block : page->blocks)
      if (block.kind == BlockKind::paragraph && !is_scanned(block) && block.type.size > kLarger * body.size)
        large.insert(block.text.plain);
    for (const std::string_view text : large) ++banners_[std::string(text)];
  }
  std::erase_if(banners_, [&](const auto& banner) {
    return banner.second < std::max(kFewestBanners, kBannerShare * pages_);
  });
  std::map<int, std::set<int>> pages_by_offset;
  for_each_in_margins(sample, [&](const Page& page, const Block& block, const MarginRow& row) {
    if (mark_of(page, block, row, body).titled) return;
    for (const std::string_view number : page_numbers_in(block.text.plain, true))
      pages_by_offset[value_of_number(number) - page.number].insert(page.number);
  });
  for (const auto& [offset, pages] : pages_by_offset)
    if (pages.size() >= std::clamp<std::size_t>(pages_, 2, kNumberedPages)) offsets_.push_back(offset);
  for_each_in_margins(sample, [&](const Page& page, const Block& block, const MarginRow& row) {
    marks_.push_back(mark_of(page, block, row, body));
  });
}

MarginMark SampleMargins::mark_of(const Page& page, const Block& block, const MarginRow& row,
                                  const Typography& body) const {
  const Typography& type = block.type;
  const std::string& text = block.text.plain;
  const float usual_size =
      is_scanned(block) ? 0 : kUsualSize * std::min(type.sheet.width(), type.sheet.height());
  MarginMark mark{.page = page.number,
                  .edge = row.edge,
                  .depth = depth_of(block, row.edge),
                  .size = type.size,
                  .clear = row.clearance > kClearance * body.size && block.lines.size() == 1 &&
                           block.kind != BlockKind::footnote,
                  .small = type.size < kSmaller * body.size,
                  .large = body.size > 0 && type.size > std::max(kLarger * body.size, usual_size),
                  .wording = text,
                  .letters = letters_of(text)};
  mark.titled = mark.large || (row.edge == Edge::top && type.bold && !mark.small &&
                               type.place.width() < type.sheet.width() / 2);
  mark.plain = !mark.small && is_set_alike(type, body, tolerances_of(block.origin)) && !is_all_capitals(text);
  mark.number = own_number(page, block, mark.plain || mark.titled);
  if (!mark.number.empty()) mark.wording.erase(mark.number.data() - text.data(), mark.number.size());
  return mark;
}

Recurrence SampleMargins::recurrence_of(const MarginMark& mark) const {
  Recurrence found{pages_};
  int last_worded = 0, last_placed = 0;
  std::set<int> agreeing, rivalled;  // Pages that have the same words there, and others.
  for (const MarginMark& other : marks_) {
    if (other.page == mark.page || other.edge != mark.edge ||
        std::abs(other.size / mark.size - 1) > kExact.same_size)
      continue;
    const float distance = std::abs(other.depth - mark.depth) / mark.size;
    const bool alike = mark.small ? other.letters == mark.letters : other.wording == mark.wording;
    if (distance < kNearPlace && alike) found.worded += std::exchange(last_worded, other.page) != other.page;
    if (distance >= kSamePlace || !other.clear) continue;
    found.placed += std::exchange(last_placed, other.page) != other.page;
    (alike ? agreeing : rivalled).insert(other.page);
  }
  // Heads that alternate keep each to its own side of the spread.
  const auto faces_alike = [&](int page) { return (page - mark.page) % 2 == 0; };
  const bool alternates = std::ranges::all_of(agreeing, faces_alike);
  found.varies = std::ranges::any_of(
      rivalled, [&](int page) { return !agreeing.contains(page) && (!alternates || faces_alike(page)); });
  return found;
}

bool SampleMargins::is_banner(const Block& block) const {
  return block.kind == BlockKind::paragraph && !is_scanned(block) && banners_.contains(block.text.plain);
}

bool SampleMargins::is_own_number(const Page& page, std::string_view number) const {
  return !number.empty() &&
         (number == page.label || std::ranges::contains(offsets_, value_of_number(number) - page.number));
}

// Other things are counted in step with the pages too. In the type of the text, a number has to be introduced
// as the page's.
std::string_view SampleMargins::own_number(const Page& page, const Block& block, bool like_text) const {
  if (is_scanned(block)) return {};
  const std::string_view text = block.text.plain;
  if (like_text && ends_sentence(text)) return {};
  const bool off_to_right = block.type.place.left > block.type.sheet.center().x;
  for (const std::string_view number : page_numbers_in(text, !like_text || off_to_right))
    if (is_own_number(page, number)) return number;
  return {};
}

}  // namespace bifolio::layout
