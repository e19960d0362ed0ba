#include "query/outline.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/limits.h"
#include "query/clauses.h"
#include "query/sentences.h"
#include "render/grid.h"
#include "render/json.h"
#include "render/markdown_text.h"
#include "render/unstyled.h"

namespace bifolio::query {
namespace {

using render::Passage;

constexpr std::size_t kTitleBytes = 120, kClauseBytes = 60;

// Its size, and its caption or else its first row.
OutlineEntry table_entry(std::span<const Passage> passages, std::size_t index, int depth) {
  const Passage& passage = passages[index];
  const Table& table = passage.block().table;
  std::string name;
  for (const std::size_t i : {index + 1, index - 1})
    if (i < passages.size() && passages[i].kind() == BlockKind::caption) name = one_line(passages[i]);
  if (name.empty()) {
    const auto second_row = std::ranges::upper_bound(table.cells, 0, {}, &Cell::row);
    name = render::unstyled(render::row_text({.cells = {table.cells.begin(), second_row}}, ", "));
  }
  const bool is_joined = passage.parts.size() > 1;
  const std::size_t rows = is_joined ? grid_of(passage).rows.size() : table.rows;
  const std::string range = sheet_range(passage.parts[0], 0, table.rows - 1);
  const std::string pages =
      is_joined ? ", " + render::id_of({passage.page().number, passage.parts.back().page->number}) : "";
  return {range.empty() ? id_of(passage.parts[0], 't') : range,
          fmt::format("(table, {} rows{}) {}", rows, pages, opening_of(name, kTitleBytes)), depth,
          passage.page().number};
}

}  // namespace

std::vector<OutlineEntry> outline_of(const Document& document) {
  const std::vector<Passage> passages = render::running_text_of(document);
  std::vector<OutlineEntry> entries;
  HeadingPath path;
  int titled_page = 0;
  for (std::size_t i = 0; i < passages.size(); ++i) {
    const Passage& passage = passages[i];
    const Page& page = passage.page();
    path.pass(page, passage.block());
    const int depth = path.titles().size();
    if (passage.kind() == BlockKind::heading)
      entries.push_back(
          {id_of(passage.parts[0], 's'), opening_of(one_line(passage), kTitleBytes), depth, page.number});
    else if (is_clause(passage.block()))
      entries.push_back(
          {id_of(passage.parts[0], 'p'),
           opening_of(passage.block().marker + ' ' + render::unstyled(passage.block().text), kClauseBytes),
           depth + 1, page.number});
    else if (document.paging != Paging::pages && titled_page != page.number)
      entries.push_back({render::id_of({page.number, page.number}), page.label, 1, page.number});
    titled_page = page.number;
    if (render::has_table(passage.block())) entries.push_back(table_entry(passages, i, depth + 1));
  }
  if (!path.titles().empty()) return entries;
  for (const Bookmark& mark : document.bookmarks)
    if (mark.page > 0)
      entries.push_back({render::id_of({mark.page, mark.page}), opening_of(mark.title, kTitleBytes),
                         mark.level, mark.page});
  std::ranges::stable_sort(entries, {}, &OutlineEntry::page);
  return entries;
}

std::string outline_markdown(std::span<const OutlineEntry> entries) {
  std::string out;
  for (const OutlineEntry& entry : entries) {
    out.append(2 * (std::clamp(entry.depth, 1, limits::kNesting) - 1), ' ');
    out += fmt::format("- {}\n", render::inert(entry.anchor + ' ' + entry.title));
  }
  return out;
}

std::string outline_json(std::span<const OutlineEntry> entries) {
  std::string out;
  for (const OutlineEntry& entry : entries)
    out += fmt::format(R"({}{{"anchor":{},"title":{},"depth":{},"page":{}}})", out.empty() ? "" : ",\n",
                       render::json_string(entry.anchor), render::json_string(entry.title), entry.depth,
                       entry.page);
  return out;
}

void HeadingPath::pass(const Page& page, const Block& block) {
  if (block.kind != BlockKind::heading) return;
  const int level = std::min(block.level, limits::kNesting);
  for (; !levels_.empty() && levels_.back() >= level; levels_.pop_back()) titles_.pop_back();
  levels_.push_back(level);
  titles_.push_back(opening_of(one_line(Passage{{{&page, &block}}}), kTitleBytes));
}

HeadingPath headings_above(const Document& document, const Page& page, const Block* block) {
  HeadingPath path;
  for (const Page& earlier : document.pages) {
    if (earlier.number > page.number || (&earlier == &page && !block)) break;
    for (const Block& passed : earlier.blocks) {
      if (&passed == block) break;
      path.pass(earlier, passed);
    }
  }
  return path;
}

}  // namespace bifolio::query
