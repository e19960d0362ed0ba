#include "office/draft.h"

#include <algorithm>
#include <set>
#include <utility>

#include "model/error.h"
#include "model/limits.h"
#include "model/unicode.h"
#include "office/struck.h"

namespace bifolio::office {
namespace {

// A row to a line. An empty cell keeps its place, so that each value stays under its heading.
Text flatten(const Table& table) {
  std::set<int> filled_columns;
  for (const Cell& cell : table.cells)
    if (!cell.text.empty()) filled_columns.insert(cell.column);
  Text text;
  int row = -1;
  auto column = filled_columns.begin();
  for (const Cell& cell : table.cells) {
    if (cell.text.empty()) continue;
    const bool starts_row = std::exchange(row, cell.row) != cell.row;
    if (starts_row) column = filled_columns.begin();
    if (!text.empty()) text.append(starts_row ? "\n" : " ");
    for (; *column < cell.column; ++column) text.append("| ");
    const std::size_t start = text.plain.size();
    text.append(cell.text);
    if (filled_columns.size() > 1) std::replace(text.plain.begin() + start, text.plain.end(), '\n', ' ');
  }
  return text;
}

bool is_aside(BlockKind kind) {
  using enum BlockKind;
  return kind == figure || kind == chart || kind == footnote || kind == comment;
}

}  // namespace

Draft::Draft(std::string format, Paging paging) {
  document().format = std::move(format);
  document().paging = paging;
  document().unit = paging == Paging::slides ? Unit::point : Unit::none;
}

void Draft::turn_to(int page_number) {
  if (page_number > limits::kPages)
    fail(ErrorCode::too_large, "The document has more than the limit of {} pages.", limits::kPages);
  page_number_ = page_number;
}

Page& Draft::page_numbered(int number) {
  std::vector<Page>& pages = document().pages;
  while (std::ssize(pages) < number) pages.push_back({.number = static_cast<int>(pages.size()) + 1});
  return pages[number - 1];
}

Piece Draft::piece(BlockKind kind, Text text) const {
  return {{.kind = kind, .origin = Origin::office, .text = std::move(text)}, page_number_};
}

void Draft::add(Piece piece) {
  std::vector<Block>& blocks = page_numbered(piece.page).blocks;
  Block& block = blocks.emplace_back(std::move(piece.block));
  block.number = static_cast<int>(blocks.size());
  set_struck_text_apart(block.text);
  for (Cell& cell : block.table.cells) set_struck_text_apart(cell.text);
  if (block.kind == BlockKind::header || block.kind == BlockKind::footer) {
    // Each sheet stands alone, and its header may give the unit of its figures.
    const int sheet = document().paging == Paging::sheets ? piece.page : 0;
    block.recurs = !first_use(fmt::format("running head {} {}", sheet, block.text.plain));
  }
  if (!piece.picture.empty())
    parsed_.pictures.push_back({piece.page, block.number, std::move(piece.picture), piece.shown});
}

void Draft::add(Pieces pieces) {
  for (Piece& piece : pieces) add(std::move(piece));
}

void Draft::notice(Notice::Kind kind, std::string message) {
  Notice notice{kind, std::move(message)};
  if (!std::ranges::contains(page().notices, notice)) page().notices.push_back(std::move(notice));
}

void Draft::leave_out_hidden(std::string_view text) {
  if (!trimmed(text).empty()) hidden_characters_[page_number_] += count_code_points(text);
}

ParsedFile Draft::finish() && {
  page_numbered(1);
  for (const auto& [number, count] : hidden_characters_)
    page_numbered(number).notices.push_back(
        {Notice::Kind::hidden, fmt::format("Hidden text was left out (characters: {}).", count)});
  document().page_count = static_cast<int>(document().pages.size());
  return std::move(parsed_);
}

Text flatten(Pieces pieces, Pieces& asides) {
  Text text;
  for (Piece& piece : pieces) {
    const Block& block = piece.block;
    if (is_aside(block.kind)) {
      asides.push_back(std::move(piece));
      continue;
    }
    Text line = block.kind == BlockKind::table ? flatten(block.table) : block.text;
    if (block.kind == BlockKind::code)
      line.spans = {{0, static_cast<std::uint32_t>(line.plain.size()), {.code = true}}};
    if (line.empty()) continue;
    if (!text.empty() && block.continues != Join::tight)
      text.append(block.continues == Join::space ? " " : "\n");
    if (!block.marker.empty()) text.append(block.marker + ' ');
    text.append(line);
  }
  return text;
}

void append(Pieces& pieces, Pieces more) { std::ranges::move(more, std::back_inserter(pieces)); }

void leave_out_hidden(Pieces pieces, Draft& draft) {
  Pieces asides;
  draft.leave_out_hidden(flatten(std::move(pieces), asides).plain);
  if (!asides.empty()) draft.notice(Notice::Kind::hidden, "A hidden picture or chart was left out.");
}

bool is_all(const Text& text, bool Style::* style) {
  const std::string_view plain = text.plain;
  std::size_t done = 0;
  for (const StyledSpan& span : text.spans) {
    if (!(span.style.*style)) continue;
    if (!trimmed(plain.substr(done, span.begin - done)).empty()) return false;
    done = span.end;
  }
  return done > 0 && trimmed(plain.substr(done)).empty();
}

void remove_style(Text& text, bool Style::* style) {
  for (StyledSpan& span : text.spans) span.style.*style = false;
  Text rejoined;
  rejoined.append(text);
  text = std::move(rejoined);
}

void make_heading(Block& block, int level) {
  block.kind = BlockKind::heading;
  block.level = level;
  std::ranges::replace(block.text.plain, '\n', ' ');
  remove_style(block.text, &Style::bold);
}

int count_header_rows(const Table& table) {
  constexpr int kMostRows = 4;  // A deeper merge is a side heading or a layout.
  int rows = 1;
  for (const Cell& cell : table.cells) {
    if (cell.row >= rows) break;
    const bool groups_columns =
        cell.column_span > 1 && cell.row == 0 && (cell.column > 0 || cell.column_span == table.columns);
    rows = std::max(rows, cell.row + std::max(cell.row_span, groups_columns ? 2 : 1));
  }
  if (rows < table.rows && rows <= kMostRows) return rows;
  return table.rows > 1 ? 1 : 0;
}

void check_table_size(long rows, long columns) {
  if (rows * columns > limits::kTableCells)
    fail(ErrorCode::too_large, "A table of {} rows and {} columns is beyond the limit of {} cells.", rows,
         columns, limits::kTableCells);
}

}  // namespace bifolio::office
