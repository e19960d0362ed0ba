#include "query/selection.h"

#include <algorithm>

#include "model/error.h"
#include "model/unicode.h"
#include "render/grid.h"
#include "render/remarks.h"

namespace bifolio::query {
namespace {

using Kind = Anchor::Kind;
using render::Part;

Extent overlap(Extent a, Extent b) { return {std::max(a.begin, b.begin), std::min(a.end, b.end)}; }

Selection select_pages(const Document& document, const PageSet& set, bool with_lines) {
  Selection pieces;
  for (const Page& page : document.pages) {
    const auto holds = [&](const PageRange& range) {
      return range.first <= page.number && page.number <= range.last;
    };
    if (!set.empty() && std::ranges::none_of(set, holds)) continue;
    pieces.push_back({&page});
    for (const Block& block : page.blocks) pieces.push_back(whole({&page, &block}));
    if (with_lines && !page.scanned_lines.empty())
      pieces.push_back({.page = &page, .rows = {0, static_cast<int>(page.scanned_lines.size())}});
  }
  return pieces;
}

Selection::iterator find_block(Selection& pieces, int page_number, int number) {
  const auto page =
      std::ranges::find(pieces, page_number, [](const Piece& piece) { return piece.page->number; });
  const auto found = std::find_if(page, pieces.end(), [&](const Piece& piece) {
    return piece.block && piece.page == page->page && piece.block->number == number;
  });
  if (found != pieces.end()) return found;
  if (page == pieces.end()) fail(ErrorCode::not_found, "There is no page {}.", page_number);
  const bool explained = !is_complete(*page->page);
  fail(ErrorCode::not_found, "Page {} has {} blocks, and no block {}.{}", page_number,
       page->page->blocks.size(), number, explained ? ' ' + page->page->notices.front().message : "");
}

bool is_heading(const Piece& piece) {
  return piece.block && piece.block->kind == BlockKind::heading && piece.block->continues == Join::none;
}

// From the heading at or before the block, to the next heading that is not below it.
Selection select_section(Selection pieces, const Anchor& anchor) {
  auto first = find_block(pieces, anchor.pages[0].first, anchor.first_block);
  while (first != pieces.begin() && !is_heading(*first)) --first;
  auto last = std::find_if(first + 1, pieces.end(), [&](const Piece& piece) {
    return is_heading(piece) && (!is_heading(*first) || piece.block->level <= first->block->level);
  });
  const auto is_idle = [&](const Piece& piece) {
    return piece.page == last->page && (!piece.block || is_dispensable(*piece.block));
  };
  auto end = last;
  while (last != pieces.end() && end - 1 != first && is_idle(end[-1])) --end;
  return {first, end};
}

Selection select_table(const Document& document, Selection pieces, const Anchor& anchor) {
  const Piece& named = *find_block(pieces, anchor.pages[0].first, anchor.first_block);
  const Part part{named.page, named.block};
  if (!named.is_table())
    fail(ErrorCode::not_found, "{} is a {}, not a table.", id_of(part), name_of(named.block->kind));
  Selection table;
  for (const render::Passage& passage : render::passages_of(document))
    if (std::ranges::contains(passage.parts, part))
      std::ranges::transform(passage.parts, std::back_inserter(table), whole);
  // The table may go on where nothing could be read.
  const Page* next = find_page(document, table.back().page->number + 1);
  if (next && next->blocks.empty() && !is_complete(*next)) table.push_back({next});
  return table;
}

Selection select_cells(const Selection& sheet, const Anchor& anchor) {
  Selection pieces;
  for (Piece piece : sheet) {
    if (!piece.block || piece.block->table.sheet_row == 0) continue;
    const Table& table = piece.block->table;
    const auto from = [](Extent extent, int origin) {
      return Extent{extent.begin - origin, extent.end - origin};
    };
    piece.rows = overlap(piece.rows, from(anchor.rows, table.sheet_row));
    piece.columns = overlap(piece.columns, from(anchor.columns, table.sheet_column));
    // A lone cell, such as a title, is a block of text that knows its place.
    const bool is_inside = overlap({0, 1}, from(anchor.rows, table.sheet_row)).size() > 0 &&
                           overlap({0, 1}, from(anchor.columns, table.sheet_column)).size() > 0;
    if (piece.is_table() ? piece.rows.size() > 0 && piece.columns.size() > 0 : is_inside)
      pieces.push_back(piece);
  }
  if (pieces.empty())
    fail(ErrorCode::not_found, "{} is empty. Read p{} for the whole sheet.", anchor.text,
         sheet[0].page->number);
  return pieces;
}

Table cropped(const Table& table, Extent rows, Extent columns) {
  Table result{rows.size(), columns.size(), std::clamp(table.header_rows - rows.begin, 0, rows.size())};
  if (table.sheet_row > 0) {
    result.sheet_row = table.sheet_row + rows.begin;
    result.sheet_column = table.sheet_column + columns.begin;
  }
  for (const Cell& cell : cells_of(table, rows)) {
    if (cell.column < columns.begin || cell.column >= columns.end) continue;
    result.cells.push_back({cell.row - rows.begin, cell.column - columns.begin,
                            std::min(cell.row_span, rows.end - cell.row),
                            std::min(cell.column_span, columns.end - cell.column), cell.text, cell.box,
                            cell.confidence, cell.value});
  }
  return result;
}

void add_block(std::vector<Block>& blocks, const Piece& piece) {
  const Block& source = *piece.block;
  Block block{.number = source.number,
              .kind = source.kind,
              .origin = source.origin,
              .level = source.level,
              .description = source.description,
              .box = source.box,
              .confidence = source.confidence,
              .continues = source.continues,
              .recurs = source.recurs,
              .why = source.why};
  if (!piece.is_table()) {
    block.text = source.text.slice(piece.bytes.begin, piece.bytes.end);
    if (piece.bytes.begin == 0) block.marker = source.marker;
    block.table = source.table;
  } else if (piece.bytes.size() > 0) {
    block.kind = BlockKind::paragraph;
    block.continues = Join::none;
    block.text = piece.row_text->slice(piece.bytes.begin, piece.bytes.end);
  } else {
    if (piece.header) {
      blocks.push_back(block);
      blocks.back().continues = Join::none;
      blocks.back().table = cropped(*piece.header, {0, piece.header->header_rows}, piece.columns);
      block.continues = Join::rows;
    }
    if (piece.rows.begin == 0) block.text = source.text;
    block.table = cropped(source.table, piece.rows, piece.columns);
  }
  blocks.push_back(std::move(block));
}

}  // namespace

Piece whole(const Part& part) {
  const Table& table = part.block->table;
  if (render::has_table(*part.block)) return {part.page, part.block, {0, table.rows}, {0, table.columns}};
  return {
      .page = part.page, .block = part.block, .bytes = {0, static_cast<int>(part.block->text.plain.size())}};
}

void require_pages(const Anchor& anchor, int page_count) {
  if (!anchor.pages.empty() && page_numbers(anchor.pages, page_count).empty())
    fail(ErrorCode::not_found, "There is no '{}': the document has {} page{}.{}", anchor.text, page_count,
         page_count == 1 ? "" : "s",
         is_digit(first_code_point(anchor.text))
             ? fmt::format(" For a heading, write 'section {}'.", anchor.text)
             : "");
}

Selection select_pieces(const Document& document, const Anchor& anchor, bool with_scanned_lines) {
  require_pages(anchor, document.page_count);
  const bool is_local = anchor.kind != Kind::section && anchor.kind != Kind::table;
  Selection pieces = select_pages(document, is_local ? anchor.pages : PageSet{},
                                  with_scanned_lines && anchor.kind == Kind::pages);
  if (anchor.kind == Kind::section) return select_section(std::move(pieces), anchor);
  if (anchor.kind == Kind::table) return select_table(document, std::move(pieces), anchor);
  if (anchor.kind == Kind::cells) return select_cells(pieces, anchor);
  if (anchor.kind != Kind::blocks) return pieces;
  const auto [first_page, last_page] = anchor.pages[0];
  // Reading may have begun or stopped within the range.
  const auto has = [&](int number) {
    const Page* page = find_page(document, number);
    return number > document.page_count || (page && !has_notice(*page, Notice::Kind::pending));
  };
  const auto first = has(first_page) ? find_block(pieces, first_page, anchor.first_block) : pieces.begin();
  const auto last = has(last_page) ? find_block(pieces, last_page, anchor.last_block) + 1 : pieces.end();
  if (last <= first) fail(ErrorCode::bad_argument, "'{}' ends before it begins.", anchor.text);
  return {first, last};
}

bool ends_within(const Document& document, const Anchor& anchor) {
  const Piece last = select_pieces(document, anchor).back();
  if (last.page != &document.pages.back()) return true;
  const auto is_text = [](const Block& block) {
    return block.kind == BlockKind::heading || block.kind == BlockKind::paragraph;
  };
  return last.block &&
         std::any_of(last.block + 1, last.page->blocks.data() + last.page->blocks.size(), is_text);
}

Document excerpt(const Document& document, std::span<const Piece> pieces) {
  Document result{.format = document.format,
                  .title = document.title,
                  .unit = document.unit,
                  .paging = document.paging,
                  .page_count = document.page_count,
                  .notices = document.notices};
  for (const Piece& piece : pieces) {
    const Page& page = *piece.page;
    if (result.pages.empty() || result.pages.back().number != page.number)
      result.pages.push_back({page.number,
                              page.width,
                              page.height,
                              page.label,
                              {},
                              {},
                              page.notices,
                              page.explained,
                              page.rejected});
    if (piece.block)
      add_block(result.pages.back().blocks, piece);
    else if (!piece.is_page())
      result.pages.back().scanned_lines.assign(page.scanned_lines.begin() + piece.rows.begin,
                                               page.scanned_lines.begin() + piece.rows.end);
  }
  return result;
}

std::vector<Bookmark> bookmarks_into(const Document& document, std::span<const Piece> pieces) {
  std::vector<int> pages;
  for (const Piece& piece : pieces)
    if (piece.is_page()) pages.push_back(piece.page->number);
  std::vector<Bookmark> bookmarks;
  for (const Bookmark& mark : document.bookmarks)
    if (std::ranges::binary_search(pages, std::max(mark.page, 1))) bookmarks.push_back(mark);
  return bookmarks;
}

std::vector<Notice> notices_of(const Document& document, std::span<const Piece> pieces) {
  Selection pages;
  for (const Piece& piece : pieces) pages.push_back({piece.page});
  std::vector<Notice> notices = render::notices_of(excerpt(document, pages));
  for (const Piece& piece : pieces)
    if (piece.block && piece.block->origin == Origin::estimated)
      notices.push_back(render::estimate_notice({piece.page, piece.block}));
  return notices;
}

Text first_row_text(const Piece& piece) {
  const Table row = cropped(piece.block->table, {piece.rows.begin, piece.rows.begin + 1}, piece.columns);
  return render::row_text({.cells = row.cells});
}

std::span<const Cell> cells_of(const Table& table, Extent rows) {
  return {std::ranges::lower_bound(table.cells, rows.begin, {}, &Cell::row),
          std::ranges::lower_bound(table.cells, rows.end, {}, &Cell::row)};
}

}  // namespace bifolio::query
