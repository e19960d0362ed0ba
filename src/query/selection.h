// Choosing part of a document copies nothing. Only the excerpt that is finally written is a copy.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "query/anchor.h"
#include "render/passage.h"

namespace bifolio::query {

// A block or some of it. Each page also has a piece with no block, which stands for the page itself and its
// notices, and may have one for its scanned lines.
struct Piece {
  const Page* page = nullptr;
  const Block* block = nullptr;
  Extent rows, columns;  // Of a table. Without a block, `rows` counts scanned lines.
  Extent bytes;          // Of the text. In a table, of the text of one row that is too long to stay a row.
  const Table* header = nullptr;         // Whose header rows are repeated above these rows.
  std::shared_ptr<const Text> row_text;  // What `bytes` count in, in a table.

  bool is_page() const { return !block && rows.size() == 0; }
  bool is_table() const { return block && render::has_table(*block); }
};

using Selection = std::vector<Piece>;

Piece whole(const render::Part& part);

// The anchor has been resolved. Fails with `not_found` when the document has nothing there.
Selection select_pieces(const Document& document, const Anchor& anchor, bool with_scanned_lines = false);

// Whether a section or a table is seen to end in these pages, so that later ones cannot add to it.
bool ends_within(const Document& document, const Anchor& anchor);

// Fails with `not_found` when all the anchor's pages lie past the end.
void require_pages(const Anchor& anchor, int page_count);

// The pieces, which are in page order, as a document of their own. Blocks keep their numbers.
Document excerpt(const Document& document, std::span<const Piece> pieces);

// Those that lead to the pages whose tops are among the pieces. Page 1 also has those that lead to no page.
std::vector<Bookmark> bookmarks_into(const Document& document, std::span<const Piece> pieces);

// Those of the document and of the pages that the pieces lie on.
std::vector<Notice> notices_of(const Document& document, std::span<const Piece> pieces);

Text first_row_text(const Piece& piece);
std::span<const Cell> cells_of(const Table& table, Extent rows);

}  // namespace bifolio::query
