#include "query/chunks.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "model/unicode.h"
#include "query/budget.h"
#include "query/tokens.h"
#include "render/grid.h"
#include "render/json.h"
#include "render/markdown.h"

namespace bifolio::query {
namespace {

using render::json_string;

class Chunker {
 public:
  Chunker(const Document& document, std::string_view source, HeadingPath path)
      : document_(document), source_(json_string(source)), path_(std::move(path)) {}

  std::string write() {
    for (const render::Passage& passage : render::passages_of(document_)) add(passage);
    flush();
    return std::move(out_);
  }

 private:
  std::string text_of(std::span<const Piece> pieces) const {
    return render::bare_markdown(excerpt(document_, pieces));
  }

  // A count that is cheap for a huge table; `flush` holds each chunk to the real bound.
  static std::size_t rough_tokens(const render::Passage& passage) {
    std::size_t tokens = 0;
    for (const auto& [page, block] : passage.parts) {
      tokens += estimate_tokens(block->text.plain) + 4;
      for (auto cell = block->table.cells.begin(); cell != block->table.cells.end() && tokens <= kChunkTokens;
           ++cell)
        tokens += estimate_tokens(cell->text.plain) + 2;
    }
    return tokens;
  }

  void add(const render::Passage& passage) {
    const bool is_heading = passage.kind() == BlockKind::heading;
    const std::size_t tokens = rough_tokens(passage);
    if (has_body_ && (is_heading || tokens_ + tokens > kChunkTokens)) flush();
    path_.pass(passage.page(), passage.block());
    has_body_ |= !is_heading && passage.kind() != BlockKind::header;
    tokens_ += tokens;
    for (const render::Part& part : passage.parts) add(whole(part));
  }

  // An excerpt repeats a table's header as a block with the number of the rows below it. A position could not
  // tell the two apart, so they become one piece again.
  void add(Piece piece) {
    if (!pieces_.empty() && pieces_.back().page == piece.page &&
        pieces_.back().block->number == piece.block->number) {
      piece.header = &pieces_.back().block->table;
      pieces_.pop_back();
    }
    pieces_.push_back(piece);
  }

  void flush() {
    std::ranges::stable_sort(pieces_, {}, [](const Piece& piece) { return piece.page->number; });
    const Budget budget{kChunkTokens, [&](std::span<const Piece> pieces) { return text_of(pieces); }};
    for_each_portion(pieces_, budget, [&](const Selection& portion) { write_chunk(portion); });
    pieces_.clear();
    tokens_ = 0;
    has_body_ = false;
  }

  void write_chunk(const Selection& pieces) {
    const std::string text = text_of(pieces);
    if (text.empty()) return;
    std::vector<std::string> headings, blocks;
    std::ranges::transform(path_.titles(), std::back_inserter(headings), json_string);
    for (const Piece& piece : pieces) {
      const render::Part part{piece.page, piece.block};
      const std::string range =
          piece.is_table() ? sheet_range(part, piece.rows.begin, piece.rows.end - 1) : "";
      blocks.push_back(fmt::format(R"({{"anchor":{},"page":{},"box":{}}})",
                                   json_string(range.empty() ? id_of(part) : range), piece.page->number,
                                   render::json_box(piece.block->box)));
    }
    out_ +=
        fmt::format(R"({{"source":{},"headings":[{}],"text":{},"blocks":[{}]}})"
                    "\n",
                    source_, fmt::join(headings, ","), json_string(trimmed(text)), fmt::join(blocks, ","));
  }

  const Document& document_;
  std::string source_;
  HeadingPath path_;
  std::string out_;
  Selection pieces_;  // Gathered for the next chunk.
  std::size_t tokens_ = 0;
  bool has_body_ = false;
};

}  // namespace

std::string chunks(const Document& document, std::string_view source, HeadingPath path) {
  return Chunker(document, source, std::move(path)).write();
}

}  // namespace bifolio::query
