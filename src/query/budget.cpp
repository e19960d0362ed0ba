#include "query/budget.h"

#include <algorithm>
#include <utility>

#include "model/error.h"
#include "model/unicode.h"
#include "query/sentences.h"
#include "query/tokens.h"

namespace bifolio::query {
namespace {

// No text is estimated at more bytes a token than this, so what is longer need not be written to be refused.
constexpr std::size_t kMostBytesPerToken = 8;
// What a portion holds when even that is over the budget.
constexpr int kLeastBytes = 64;

Position position_of(const Piece& piece) {
  const int block = piece.block       ? piece.block->number
                    : piece.is_page() ? Position::kPageStart
                                      : Position::kScannedLines;
  return {piece.page->number, block, piece.rows.begin, piece.bytes.begin};
}

bool is_content(const Piece& piece) {
  return !piece.is_page() && !(piece.block && is_dispensable(*piece.block));
}

// A lower bound on the bytes that the pieces are written in.
std::size_t least_bytes(std::span<const Piece> pieces) {
  std::size_t bytes = 0;
  for (const Piece& piece : pieces) {
    if (!is_content(piece)) continue;
    bytes += piece.bytes.size() + piece.rows.size();
    if (!piece.is_table() || piece.bytes.size() > 0 || piece.columns.size() != piece.block->table.columns)
      continue;
    bytes += cells_of(piece.block->table, piece.rows).size();
    // A header is written again for every portion, however long it is.
    if (piece.header)
      for (const Cell& cell : cells_of(*piece.header, {0, piece.header->header_rows}))
        bytes += cell.text.plain.size();
  }
  return bytes;
}

// The header of the table that the piece is a later part of, if the selection began with that header.
const Table* header_above(const Selection& selection, std::size_t index, const Piece& piece) {
  const Table& own = piece.block->table;
  if (piece.rows.begin < own.header_rows) return nullptr;
  for (std::size_t i = index + 1; i-- > 0;) {
    const Piece& earlier = selection[i];
    if (!earlier.is_table() || earlier.block->kind != piece.block->kind) continue;
    if (earlier.header) return earlier.header;
    const Table& table = earlier.block->table;
    if (table.header_rows > 0) return earlier.rows.begin == 0 ? &table : nullptr;
    if (earlier.block->continues == Join::none) break;
  }
  return nullptr;
}

class Cutter {
 public:
  Cutter(const Selection& selection, const Budget& budget) : selection_(selection), budget_(budget) {}

  Portion take(const std::optional<Position>& from) {
    from_ = {};
    if (from) seek(*from);
    const auto is_pending = [](const Piece& piece) { return has_notice(*piece.page, Notice::Kind::pending); };
    const std::size_t ready =
        std::find_if(selection_.begin() + first_, selection_.end(), is_pending) - selection_.begin() - first_;
    // What is left of a row that was split goes out alone.
    const bool within_row = ready > 0 && from_.byte > 0 && selection_[first_].is_table();
    std::size_t count = within_row ? 0 : most_that_fit(ready, [&](std::size_t n) { return fits(pieces(n)); });
    if (count == ready) return before(count);
    Selection taken = pieces(count + 1);
    const bool has_content = std::any_of(taken.begin(), taken.end() - 1, is_content);
    if (!is_content(taken.back())) return before(std::max<std::size_t>(count, 1));
    const bool fits_alone = !within_row && count > 0 && fits({taken.back()});
    if (!fits_alone)
      if (std::optional<Portion> portion = split(taken, !has_content)) return *portion;
    // A heading, or the top of a page, belongs with what follows.
    const auto leads = [](const Piece& piece) {
      const BlockKind kind = piece.block ? piece.block->kind : BlockKind::paragraph;
      return !is_content(piece) || kind == BlockKind::heading || kind == BlockKind::header;
    };
    std::size_t kept = count;
    while (kept > 0 && leads(taken[kept - 1])) --kept;
    return before(kept > 0 ? kept : count);
  }

 private:
  void seek(const Position& position) {
    const auto found = std::ranges::find_if(selection_, [&](const Piece& piece) {
      const Position at = position_of(piece);
      if (at.page != position.page) return at.page > position.page;
      return at.block == position.block || position.block == Position::kPageStart ||
             piece.page->blocks.empty();
    });
    first_ = found - selection_.begin();
    if (found == selection_.end() && position.block != Position::kPageStart) refuse();
    if (found == selection_.end() || found->is_page() || position_of(*found).block != position.block ||
        found->page->number != position.page)
      return;
    from_ = position;
    const bool row_exists = position.row >= found->rows.begin && position.row < std::max(found->rows.end, 1);
    if (!row_exists || position.byte < 0) refuse();
    const std::string_view text = position.byte > 0 && found->block ? text_of(pieces(1)[0]) : "";
    if (position.byte > 0 &&
        (position.byte >= text.size() || whole_characters(text, position.byte) != position.byte))
      refuse();
  }

  [[noreturn]] static void refuse() {
    fail(ErrorCode::bad_argument, "The cursor points at nothing in this document. Start again without it.");
  }

  // What the piece's `bytes` count in. Each portion of a long text comes here, so it is not made anew.
  std::string_view text_of(const Piece& piece) {
    if (!piece.is_table()) return piece.block->text.plain;
    if (const std::pair row(piece.block, piece.rows.begin); std::exchange(row_, row) != row)
      row_text_ = std::make_shared<const Text>(first_row_text(piece));
    return row_text_->plain;
  }

  Selection pieces(std::size_t count) const {
    Selection taken(selection_.begin() + first_, selection_.begin() + first_ + count);
    if (count > 0) {
      taken[0].rows.begin = std::max(taken[0].rows.begin, from_.row);
      taken[0].bytes.begin = from_.byte;
    }
    const auto table = std::ranges::find_if(taken, &Piece::is_table);
    if (budget_.repeat_headers && table != taken.end())
      table->header = header_above(selection_, first_ + (table - taken.begin()), *table);
    return taken;
  }

  bool fits(const Selection& pieces) const {
    return least_bytes(pieces) / kMostBytesPerToken <= budget_.tokens &&
           estimate_tokens(budget_.write(pieces)) <= budget_.tokens;
  }

  std::optional<Position> position_after(std::size_t count) const {
    if (first_ + count == selection_.size()) return {};
    return count == 0 && from_.page > 0 ? from_ : position_of(selection_[first_ + count]);
  }

  Portion before(std::size_t count) const { return {pieces(count), position_after(count)}; }

  // Ends the portion within its last piece. Unless `must`, that may come to nothing.
  std::optional<Portion> split(Selection taken, bool must) {
    Piece& piece = taken.back();
    const int rows_end = piece.rows.end;
    Position next = position_of(piece);
    const auto after_rows = [&] {
      next.row = piece.rows.end;
      next.byte = 0;
      return Portion{taken, next.row < rows_end ? next : position_after(taken.size())};
    };
    if (piece.rows.size() > 0) {
      const int rows = most_that_fit(next.byte > 0 ? 0 : piece.rows.size(), [&](int count) {
        piece.rows.end = piece.rows.begin + count;
        return fits(taken);
      });
      piece.rows.end = piece.rows.begin + std::max(rows, 1);
      const int header_rows = piece.block && !must ? piece.block->table.header_rows : 0;
      if (rows > 0 && piece.rows.end > header_rows) return after_rows();
      if (!must) return {};
      if (!piece.block) return after_rows();
    }
    const std::string_view text = text_of(piece), rest = text.substr(next.byte);
    if (piece.is_table()) piece.row_text = row_text_;
    const auto end_at = [&](std::size_t size) {
      piece.bytes = {next.byte, next.byte + static_cast<int>(size)};
    };
    const std::size_t room = most_that_fit(rest.size(), [&](std::size_t size) {
      constexpr std::size_t kLongestCharacter = 4;
      end_at(whole_characters(rest, std::max(size, kLongestCharacter)));
      return fits(taken);
    });
    if (room < kLeastBytes && !must) return {};
    end_at(best_cut(rest, std::max<std::size_t>(room, kLeastBytes)));
    if (piece.bytes.end == text.size()) return after_rows();
    next.byte = piece.bytes.end;
    return Portion{taken, next};
  }

  const Selection& selection_;
  const Budget& budget_;
  std::pair<const Block*, int> row_;  // The one that `row_text_` is of.
  std::shared_ptr<const Text> row_text_;
  std::size_t first_ = 0;
  Position from_;  // Set when the portion starts at a block or at scanned lines.
};

}  // namespace

Portion take(const Selection& selection, const std::optional<Position>& from, const Budget& budget) {
  return Cutter(selection, budget).take(from);
}

void for_each_portion(const Selection& selection, const Budget& budget,
                      const std::function<void(const Selection&)>& visit) {
  Cutter cutter(selection, budget);
  std::optional<Position> from;
  for (bool more = !selection.empty(); more; more = from.has_value()) {
    const Portion portion = cutter.take(from);
    visit(portion.pieces);
    from = portion.next;
  }
}

std::size_t most_that_fit(std::size_t most, const std::function<bool(std::size_t)>& fits) {
  std::size_t good = 0, bad = most + 1;
  while (good + 1 < bad) {
    const std::size_t trial = bad > most ? std::min(4 * good + 4, most) : (good + bad) / 2;
    (fits(trial) ? good : bad) = trial;
  }
  return good;
}

std::size_t count_within(std::size_t count, std::size_t tokens,
                         const std::function<std::string(std::size_t)>& reply) {
  const auto fits = [&](std::size_t items) { return estimate_tokens(reply(items)) <= tokens; };
  return std::min(count, std::max<std::size_t>(most_that_fit(count, fits), 1));
}

}  // namespace bifolio::query
