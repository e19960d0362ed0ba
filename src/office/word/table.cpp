// A cell says how many grid columns it spans. A cell that spans rows is stored once in each of them, and all
// but the first say that they continue the one above.
#include "office/word/table.h"

#include <algorithm>
#include <map>
#include <utility>

namespace bifolio::office {
namespace {

constexpr int kWidestSpan = 1000;  // Word allows 63 columns.

bool continues(Node merge) { return merge && merge.token() != "restart"; }

class TableReader {
 public:
  explicit TableReader(Story& story) : story_(story), draft_(story.file.draft) {}

  Pieces read(Node node) && {
    for (const Node row : content_of(node))
      if (row.name() == "tr" && !row["trPr"]["del"]) add_row(row);
    Pieces pieces;
    if (!std::ranges::all_of(table_.cells, &Text::empty, &Cell::text)) {
      drop_idle_columns();
      if (table_.header_rows == 0 || table_.header_rows == table_.rows)
        table_.header_rows = count_header_rows(table_);
      pieces = divide();
    }
    append_asides(pieces, std::move(asides_));
    return pieces;
  }

 private:
  // Each cell of a row starts on the page where the row does, and the row ends where its longest cell does.
  void add_row(Node row) {
    int column = std::clamp(row["trPr"]["gridBefore"].integer().value_or(0), 0, kWidestSpan);
    int first_page = draft_.page_number(), last_page = first_page;
    bool at_top = story_.page_is_blank, joined_above = false;
    for (const Node cell : content_of(row)) {
      if (cell.name() != "tc" || cell["tcPr"]["cellDel"]) continue;
      draft_.turn_to(first_page);
      story_.page_is_blank = at_top;
      Pieces content = read_blocks(cell, story_);
      if (const int start = content.empty() ? draft_.page_number() : content.front().page;
          start > first_page) {
        first_page = start;
        at_top = true;
      }
      last_page = std::max(last_page, draft_.page_number());
      joined_above |= place(cell["tcPr"], flatten(std::move(content), asides_), column);
    }
    draft_.turn_to(last_page);
    story_.page_is_blank = false;
    if (column == 0) return;
    if (table_.header_rows == table_.rows && row["trPr"]["tblHeader"].toggle().value_or(false))
      ++table_.header_rows;
    table_.columns = std::max(table_.columns, column);
    check_table_size(++table_.rows, table_.columns);
    row_pages_.push_back(joined_above ? row_pages_.back() : first_page);
  }

  Cell* cell_above(int column, int span) {
    const auto found = latest_.find(column);
    if (found == latest_.end()) return nullptr;
    Cell& cell = table_.cells[found->second];
    return cell.row + cell.row_span == table_.rows && cell.column_span == span ? &cell : nullptr;
  }

  Cell* cell_before(int column) {
    if (table_.cells.empty()) return nullptr;
    Cell& cell = table_.cells.back();
    return cell.row == table_.rows && cell.column + cell.column_span == column ? &cell : nullptr;
  }

  // Moves `column` past the cell. Returns whether the cell became part of the one above.
  bool place(Node properties, Text text, int& column) {
    const int span = std::clamp(properties["gridSpan"].integer().value_or(1), 1, kWidestSpan);
    check_table_size(1, column + span);
    const int left = std::exchange(column, column + span);
    Cell* const above = continues(properties["vMerge"]) ? cell_above(left, span) : nullptr;
    Cell* const before = continues(properties["hMerge"]) ? cell_before(left) : nullptr;
    if (above || before) draft_.leave_out_hidden(text.plain);
    if (above) {
      ++above->row_span;
    } else if (before) {
      before->column_span += span;
    } else {
      latest_[left] = table_.cells.size();
      table_.cells.push_back({table_.rows, left, 1, span, std::move(text)});
    }
    return above != nullptr;
  }

  // The grid has a column between any two edges, however close. Only those in which a cell starts matter.
  void drop_idle_columns() {
    std::vector<int> starts;
    starts.reserve(latest_.size());
    for (const auto& [column, cell] : latest_) starts.push_back(column);
    const auto index_of = [&](int column) {
      return static_cast<int>(std::ranges::lower_bound(starts, column) - starts.begin());
    };
    for (Cell& cell : table_.cells) {
      cell.column_span = index_of(cell.column + cell.column_span) - index_of(cell.column);
      cell.column = index_of(cell.column);
    }
    table_.columns = static_cast<int>(starts.size());
  }

  Pieces divide() {
    Pieces parts;
    int top = 0;
    for (Cell& cell : table_.cells) {
      const int page = row_pages_[cell.row];
      if (parts.empty() || (page > parts.back().page && cell.row >= table_.header_rows)) {
        Piece part = draft_.piece(BlockKind::table);
        part.page = page;
        part.block.continues = parts.empty() ? Join::none : Join::rows;
        part.block.table = {.columns = table_.columns, .header_rows = parts.empty() ? table_.header_rows : 0};
        top = parts.empty() ? 0 : cell.row;
        parts.push_back(std::move(part));
      }
      Table& part = parts.back().block.table;
      cell.row -= top;
      part.rows = std::max({part.rows, part.header_rows, cell.row + cell.row_span});
      part.cells.push_back(std::move(cell));
    }
    return parts;
  }

  Story& story_;
  Draft& draft_;
  Table table_;
  std::vector<int> row_pages_;
  std::map<int, std::size_t> latest_;  // By column, the last cell that starts in it.
  Pieces asides_;
};

// A table of one cell is a frame around ordinary text.
Node only_cell(Node table) {
  const std::vector<Node> rows = content_of(table);
  if (rows.size() != 1 || rows[0]["trPr"]["del"]) return {};
  const std::vector<Node> cells = content_of(rows[0]);
  return cells.size() == 1 ? cells[0] : Node();
}

}  // namespace

Pieces read_table(Node table, Story& story) {
  ++story.table_depth;
  const std::string_view style = table["tblPr"]["tblStyle"].token();
  const bool was_struck = std::exchange(story.struck, story.file.styles.strikes(style));
  if (story.file.styles.strikes_in_places(style))
    story.file.draft.notice(Notice::Kind::doubtful,
                            "A table's style strikes some of its rows or columns, and that is not marked.");
  const Node frame = only_cell(table);
  Pieces pieces = frame ? read_blocks(frame, story) : TableReader(story).read(table);
  story.struck = was_struck;
  --story.table_depth;
  return pieces;
}

}  // namespace bifolio::office
