#include "layout/document/headings.h"

#include <algorithm>
#include <ranges>

#include "layout/document/lookalikes.h"
#include "layout/document/prominence.h"
#include "layout/markers.h"
#include "layout/rules.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr std::size_t kMostLines = 4;
constexpr std::size_t kMostCandidates = 400;  // On one page; each is compared with each of its bookmarks.
constexpr std::size_t kLongestPrefix = 10;    // Letters, as in "Appendix A".

bool may_head(const Block& block, const Body& body) {
  if (block.type.sheet.empty()) return false;  // What a picture shows heads nothing in the document.
  if (block.origin == Origin::tags && body.tagged_headings) return false;
  const bool numbered = block.kind == BlockKind::list_item && !is_bullet(first_code_point(block.marker)) &&
                        block.marker.size() > 1 && !block.marker.starts_with('[');
  return (block.kind == BlockKind::paragraph || numbered) && !block.lines.empty() &&
         block.lines.size() <= kMostLines;
}

void make_heading(Block& block, int level) {
  block.kind = BlockKind::heading;
  block.level = level;
  block.continues = Join::none;
}

// Both are letters alone. Either may leave out what stands before the title.
bool names(std::string_view bookmark, std::string_view heading) {
  if (bookmark.size() > heading.size()) std::swap(bookmark, heading);
  return !bookmark.empty() && heading.ends_with(bookmark) &&
         heading.size() - bookmark.size() <= std::min(kLongestPrefix, 2 * bookmark.size());
}

}  // namespace

void label_bookmarked(Page& page, std::span<const Bookmark* const> bookmarks, const Body& body) {
  if (bookmarks.empty()) return;
  std::vector<std::pair<Block*, std::string>> candidates;
  for (Block& block : page.blocks)
    if (may_head(block, body) && candidates.size() < kMostCandidates && !is_running_text(block) &&
        !is_contents_entry(block))
      candidates.emplace_back(&block, letters_of(block.text.plain));
  for (const Bookmark* bookmark : bookmarks) {
    const std::string title = letters_of(bookmark->title);
    Block* best = nullptr;
    for (const auto& [block, letters] : candidates)
      if (block->kind != BlockKind::heading && names(title, letters) &&
          (!best || block->type.size > best->type.size))
        best = block;
    if (!best) continue;
    make_heading(*best, bookmark->level);
    Trace(page).note(*best, "heading.bookmark");
  }
}

void label_headings(Page& page, const Body& body, bool scanned) {
  const Trace trace(page);
  std::vector<int> prominent;
  for (int i = 0; i < std::ssize(page.blocks); ++i) {
    Block& block = page.blocks[i];
    if (is_scanned(block) != scanned || !may_head(block, body)) continue;
    const Block& next = page.blocks[std::min<std::size_t>(i + 1, page.blocks.size() - 1)];
    const auto [stands_out, rule] = judge_prominence(block, next, body);
    trace.note(block, rule);
    if (stands_out) prominent.push_back(i);
  }
  for (const auto [i, rule] : std::views::zip(prominent, find_lookalikes(page, body, prominent))) {
    if (rule.empty()) {
      make_heading(page.blocks[i], 0);
      continue;
    }
    trace.note(page.blocks[i], rule);
    trace.reject(page.blocks[i].box, rule);
  }
}

}  // namespace bifolio::layout
