// A heading is a short block that stands out from the body: by size, by weight, or by a lesser difference
// (font, colour, italics, capitals) together with space or a section number. Much else stands out too, and is
// ruled out by its role: sentences, entries of a contents list, the authors under a title, rows of lines set
// alike.
#include "layout/document/headings.h"

#include <algorithm>
#include <cmath>

#include "layout/markers.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

// Sizes are multiples of the body's. Each pair is for a text layer and for a scan.
constexpr float kLarger[] = {1.07f, 1.15f};
constexpr float kMuchLarger = 1.35f;
constexpr float kSmallest[] = {0.88f, 0.85f};
constexpr float kSpace = 0.35f;  // Ems of white that set a line apart.
constexpr int kMostWords = 30, kFewWords = 12;
constexpr std::size_t kMostLines = 4;
constexpr std::size_t kMostCandidates = 400;  // On one page; each is compared with its bookmarks.
constexpr int kFewestEntries = 5;  // A chapter, a section and a subsection may open together; five do not.
constexpr float kTiny = 0.68f;
std::string title_of(const Block& block) {
  return block.marker.empty() ? block.text.plain : block.marker + ' ' + block.text.plain;
}

bool may_head(const Block& block) {
  const bool numbered = block.kind == BlockKind::list_item && block.marker != "•" &&
                        block.marker.size() > 1 && !block.marker.starts_with('[');
  return (block.kind == BlockKind::paragraph || numbered) && !block.lines.empty() &&
         block.lines.size() <= kMostLines;
}

// It ends in a page number, after a row of dots or a gap that its few characters do not explain.
bool is_contents_entry(const Block& block) {
  const std::string_view text = block.text.plain;
  if (has_leader(text)) return true;
  const std::string_view last = text.substr(text.rfind(' ') + 1);
  if (!is_digit(last_code_point(last)) && roman_value(last) == 0) return false;
  const Line& line = block.lines.back();
  const float ems = 0.62f * (line.end - line.begin + block.marker.size());
  return line.box.width() > (ems + 3) * block.type.size;
}

bool is_mostly_words(const Block& block) {
  std::size_t formula = 0;
  for (const StyledSpan& span : block.text.spans) formula += span.style.math ? span.end - span.begin : 0;
  const std::string_view text = block.text.plain;
  const std::size_t letters = letters_of(text).size();
  return letters >= 2 && 3 * letters >= text.size() - formula && 5 * formula < 4 * text.size() &&
         !text.contains('@') && !text.contains("://");
}

bool is_set_alike(const Typography& a, const Typography& b, bool scanned) {
  return std::max(a.size, b.size) < kLarger[scanned] * std::min(a.size, b.size) && a.bold == b.bold &&
         a.italic == b.italic && a.font == b.font && a.color == b.color;
}

bool is_linked_or_code(const Block& block) {
  return std::ranges::any_of(
      block.text.spans, [](const StyledSpan& span) { return !span.style.link.empty() || span.style.code; });
}

// A term with its definition tucked in under it.
bool is_term(const Block& block, const Block& next, const Body& body) {
  const float em = block.type.size, indent = next.box.left - block.box.left;
  return next.kind == BlockKind::paragraph && !body.indents && indent > em && indent < 4 * em &&
         block.type.space_below < em / 2;
}

// `next` is the block that it would head, or itself at the end of the page.
bool stands_out(const Block& block, const Block& next, const Body& body) {
  const Typography& type = block.type;
  const std::string_view text = block.text.plain;
  const bool scanned = is_scanned(block);
  const float scale = type.size / body.type.size;
  const int words = count_words(text);
  if (words > kMostWords || scale < kTiny) return false;

  const int depth = section_depth(title_of(block));
  const bool sentence = std::u32string_view(U".,;。，；").contains(last_code_point(text));
  const bool opens_small = is_lower(first_code_point(text));
  if (scale > kMuchLarger) return !sentence || words <= kFewWords;
  if (block.lines.size() == kMostLines) return false;
  const bool bolder = type.bold && !body.type.bold, spaced = type.space_above > kSpace * type.size;
  if (scale > kLarger[scanned]) {
    const bool restyled = type.font != body.type.font && type.color != body.type.color;
    if (restyled && spaced && !block.marker.empty() && !text.ends_with('.')) return true;
    if (bolder || depth > 0) return !sentence || words <= kFewWords;
    return spaced && !sentence && !opens_small && words <= kFewWords + 4 && !ends_with_colon(text) &&
           next.type.size * kLarger[scanned] < type.size;
  }
  if (block.lines.size() == 1 && !ends_with_colon(text) && is_stock_title(text))
    return !opens_small && (spaced || bolder) && (block.marker.empty() || bolder || is_all_capitals(text));
  if (opens_small || (sentence && !(bolder && depth > 1 && words <= kFewWords / 2))) return false;
  if (chinese_depth(title_of(block)) > 0 && block.lines.size() == 1 && words <= kFewWords) return true;
  if (scale < kSmallest[scanned])
    return bolder && spaced && words <= kFewWords && is_running_text(next) &&
           is_set_alike(next.type, body.type, scanned);
  if (bolder && depth > 0) return true;
  if (ends_with_colon(text) || is_term(block, next, body)) return false;
  if (bolder) return words <= kFewWords || (spaced && block.lines.size() <= 2);

  if (!spaced || words > kFewWords || block.lines.size() > 2 || is_linked_or_code(block)) return false;
  const bool capitals = is_all_capitals(text), other_color = type.color != body.type.color && !scanned;
  const bool other_font = type.font != body.type.font && !type.italic && !scanned;
  const bool closer_to_next = type.space_above > 1.2f * type.space_below;
  if (depth > 0 && (capitals || other_color || other_font || type.italic)) return true;
  if (depth > 1) return block.lines.size() == 1;
  if (depth == 1 && block.lines.size() == 1 && type.space_above > 2 * kSpace * type.size &&
      type.space_below > kSpace * type.size && next.kind == BlockKind::paragraph &&
      (is_running_text(next) || section_depth(next.text.plain) == 2) && words <= kFewWords / 2)
    return true;
  if (!closer_to_next || is_digit(last_code_point(text))) return false;
  if ((capitals && words > 1) || (other_color && other_font)) return true;
  return (type.italic > body.type.italic || other_color || other_font) && block.marker.empty() &&
         words <= kFewWords / 2 && !text.contains(':') && !text.ends_with(')') && is_running_text(next) &&
         is_set_alike(next.type, body.type, scanned);
}

// A cover has one heading, its title. The date and the authors are large too, but head nothing.
void drop_cover_lines(const Page& page, std::vector<int>& found) {
  if (page.number != 1 || found.size() < 2) return;
  const auto is_content = [](const Block& block) {
    return block.kind == BlockKind::list_item || block.kind == BlockKind::table ||
           block.kind == BlockKind::code || is_running_text(block) || ends_sentence(block.text.plain);
  };
  if (std::ranges::any_of(page.blocks, is_content)) return;
  const int title = *std::ranges::max_element(found, {}, [&](int i) { return page.blocks[i].type.size; });
  std::erase_if(found, [&](int i) { return page.blocks[i].type.size < page.blocks[title].type.size; });
}

// The entries of a contents list look like the headings that they name, and may have no page numbers. The
// list runs from its title to the first sentence, or to a heading as large as that title.
void drop_contents(const Page& page, std::vector<int>& found) {
  const auto title = std::ranges::find_if(page.blocks, [](const Block& block) {
    return block.lines.size() == 1 && block.text.plain.size() < 30 && is_contents_title(block.text.plain);
  });
  if (title == page.blocks.end()) return;
  auto end = title + 1;
  while (end != page.blocks.end() && !is_running_text(*end) && end->kind != BlockKind::table &&
         (end->type.size < 0.95f * title->type.size || is_contents_entry(*end)))
    ++end;
  if (end != page.blocks.end() && is_running_text(*end)) --end;  // That text has its heading.
  std::erase_if(found,
                [&](int i) { return i > title - page.blocks.begin() && i < end - page.blocks.begin(); });
}

// The same list on a later page: numbered lines, one after another, with nothing under any of them.
void drop_numbered_lists(const Page& page, std::vector<int>& found) {
  std::erase_if(found, [&](int candidate) {
    const auto is_entry = [&](int i) {
      if (i < 0 || i >= std::ssize(page.blocks)) return false;
      const Block& block = page.blocks[i];
      return may_head(block) && block.lines.size() <= 2 && !ends_sentence(block.text.plain) &&
             !is_contents_entry(block) && section_depth(title_of(block)) > 0 &&
             page.blocks[candidate].type.size < kLarger[1] * block.type.size;
    };
    int before = 0, after = 0;
    while (before < kFewestEntries && is_entry(candidate - before - 1)) ++before;
    while (after < kFewestEntries && is_entry(candidate + after + 1)) ++after;
    const bool heads_text =
        after == 0 && candidate + 1 < std::ssize(page.blocks) && is_running_text(page.blocks[candidate + 1]);
    return is_entry(candidate) && before + 1 + after >= kFewestEntries && !heads_text;
  });
}

// Between the title and the first running text of a paper stand its authors and their addresses.
void drop_bylines(const Page& page, std::vector<int>& found, const Body& body) {
  if (found.empty()) return;
  const int title = *std::ranges::max_element(found, {}, [&](int i) { return page.blocks[i].type.size; });
  if (page.blocks[title].type.size < 1.15f * body.type.size) return;
  int end = title + 1;
  for (; end < std::ssize(page.blocks); ++end) {
    const Block& block = page.blocks[end];
    const std::string letters = letters_of(block.text.plain);
    if (letters.starts_with("abstract") || letters.starts_with("摘要")) break;
    if (block.lines.size() > kMostLines ||
        (ends_sentence(block.text.plain) && count_words(block.text.plain) > kMostWords))
      return;
  }
  if (end < std::ssize(page.blocks)) std::erase_if(found, [&](int i) { return i != title && i < end; });
}

// Three in a row, all set alike and with nothing under any of them, are a list of some kind.
void drop_rows(const Page& page, std::vector<int>& found) {
  std::vector<int> kept;
  for (std::size_t begin = 0, end = 1; begin < found.size(); begin = end++) {
    const auto depth = [&](std::size_t i) { return section_depth(title_of(page.blocks[found[i]])); };
    const Block& first = page.blocks[found[begin]];
    while (end < found.size() && found[end] == found[end - 1] + 1 && depth(end) <= depth(end - 1) &&
           is_set_alike(first.type, page.blocks[found[end]].type, is_scanned(first)))
      ++end;
    const std::size_t under = found[end - 1] + 1;
    const bool heads_text =
        end - begin == 3 && under < page.blocks.size() && is_running_text(page.blocks[under]);
    if (end - begin < 3 || heads_text) kept.insert(kept.end(), found.begin() + begin, found.begin() + end);
  }
  found = std::move(kept);
}

// Whether running text on this page, or straight after the block, is set just like it.
bool is_local_body(const Page& page, std::size_t at, const Body& body) {
  const Block& block = page.blocks[at];
  if (is_set_alike(block.type, body.type, is_scanned(block))) return false;
  const auto is_text_alike = [&](std::size_t i) {
    const Block& other = page.blocks[i];
    return is_prose(other) && is_set_alike(block.type, other.type, is_scanned(block)) &&
           (other.marker == "•" || is_running_text(other));
  };
  return (at + 1 < page.blocks.size() && is_text_alike(at + 1)) || (at > 0 && is_text_alike(at - 1));
}

void make_heading(Block& block, int level) {
  restore_marker(block);
  block.kind = BlockKind::heading;
  block.level = level;
}

// A bookmark may leave out the number or the word before it, as in "Appendix A".
bool names(std::string_view bookmark, std::string_view heading) {
  constexpr std::size_t kLongestPrefix = 10;
  if (bookmark.size() > heading.size()) std::swap(bookmark, heading);
  return !bookmark.empty() && heading.ends_with(bookmark) &&
         heading.size() - bookmark.size() <= std::min(kLongestPrefix, 2 * bookmark.size());
}

}  // namespace

void label_bookmarked(Page& page, std::span<const Bookmark* const> bookmarks, const Body& body) {
  if (bookmarks.empty()) return;
  std::vector<std::pair<Block*, std::string>> candidates;
  for (Block& block : page.blocks)
    if (may_head(block) && (block.origin != Origin::tags || !body.tagged_headings) &&
        candidates.size() < kMostCandidates && !is_contents_entry(block))
      candidates.emplace_back(&block, letters_of(title_of(block)));
  for (const Bookmark* bookmark : bookmarks) {
    const std::string title = letters_of(bookmark->title);
    Block* best = nullptr;
    for (const auto& [block, letters] : candidates)
      if (block->kind != BlockKind::heading && names(title, letters) &&
          (!best || block->type.size > best->type.size))
        best = block;
    if (best && count_words(best->text.plain) <= kMostWords) make_heading(*best, bookmark->level);
  }
}

void label_headings(Page& page, const Body& body, bool scanned) {
  std::vector<int> found;
  for (int i = 0; i < std::ssize(page.blocks); ++i) {
    const Block& block = page.blocks[i];
    const Block& next = page.blocks[std::min<std::size_t>(i + 1, page.blocks.size() - 1)];
    if (block.origin == Origin::tags && body.tagged_headings) continue;
    if (is_scanned(block) == scanned && may_head(block) && stands_out(block, next, body) &&
        is_mostly_words(block) && !is_contents_entry(block) && !is_local_body(page, i, body))
      found.push_back(i);
  }
  drop_bylines(page, found, body);
  drop_cover_lines(page, found);
  drop_contents(page, found);
  drop_numbered_lists(page, found);
  drop_rows(page, found);
  for (const int i : found) make_heading(page.blocks[i], 0);
}

}  // namespace bifolio::layout
