#include "office/drawing/graphic.h"

#include <algorithm>
#include <map>
#include <span>

#include <fmt/format.h>

#include "office/clean.h"
#include "office/drawing/chart.h"
#include "office/drawing/text_body.h"

namespace bifolio::office {
namespace {

// A span ends at the edge of the grid, and before any cell that shows by itself.
void trim_spans(Table& table) {
  std::vector<Cell*> latest(table.columns);  // By column, the last cell that was placed over it.
  for (std::size_t i = 0; i < table.cells.size(); ++i) {
    Cell& cell = table.cells[i];
    const bool ends_row = i + 1 == table.cells.size() || table.cells[i + 1].row != cell.row;
    const int right = ends_row ? table.columns : table.cells[i + 1].column;
    cell.row_span = std::clamp(cell.row_span, 1, table.rows - cell.row);
    cell.column_span = std::clamp(cell.column_span, 1, right - cell.column);
    for (Cell*& above : std::span(latest).subspan(cell.column, cell.column_span)) {
      if (above) above->row_span = std::min(above->row_span, cell.row - above->row);
      above = &cell;
    }
  }
}

// Every position has a cell in the file, also those that a merged cell covers.
Pieces read_table(Node node, const Canvas& canvas) {
  Pieces pieces{canvas.draft.piece(BlockKind::table)};
  Table& table = pieces[0].block.table;
  for (const Node row : node.children("tr")) {
    int columns = 0;
    for (const Node cell : row.children("tc")) {
      const int column = columns++;
      if (cell.flag("hMerge").value_or(false) || cell.flag("vMerge").value_or(false)) continue;
      table.cells.push_back({table.rows, column, cell.integer("rowSpan").value_or(1),
                             cell.integer("gridSpan").value_or(1), read_lines(cell["txBody"], canvas)});
    }
    table.columns = std::max(table.columns, columns);
    ++table.rows;
  }
  if (std::ranges::all_of(table.cells, &Text::empty, &Cell::text)) return {};
  check_table_size(table.rows, table.columns);
  trim_spans(table);
  table.header_rows = count_header_rows(table);
  return pieces;
}

// SmartArt is an outline that is drawn as shapes. Its data is a list of points, and of links between them.
Pieces read_diagram(const Part& part, Draft& draft) {
  constexpr int kDeepestLevel = 9;
  const Xml xml = part.xml();
  std::map<std::string_view, Node> unread;
  std::vector<std::pair<std::string_view, int>> waiting;
  for (const Node point : xml.root()["ptLst"].children()) {
    unread[point.token("modelId")] = point;
    if (point.token("type") == "doc") waiting.emplace_back(point.token("modelId"), 0);
  }
  std::map<std::string_view, std::multimap<int, Node, std::greater<>>> children;
  for (const Node link : xml.root()["cxnLst"].children())
    if (link.token("type").empty() || link.token("type") == "parOf")
      children[link.token("srcId")].emplace(link.integer("srcOrd").value_or(0), link);

  Pieces pieces;
  while (!waiting.empty()) {
    const auto [id, level] = waiting.back();
    waiting.pop_back();
    const auto point = unread.extract(id);
    if (!point) continue;
    if (Text text = read_lines(point.mapped()["t"], {part, draft}); !text.empty()) {
      pieces.push_back(draft.piece(BlockKind::list_item, std::move(text)));
      pieces.back().block.marker = "•";
      pieces.back().block.level = std::clamp(level, 1, kDeepestLevel);
    }
    // The arrows to and from a point may have labels too.
    for (const auto& [order, link] : children[id])
      for (const char* end : {"sibTransId", "destId", "parTransId"})
        waiting.emplace_back(link.token(end), level + 1);
  }
  return pieces;
}

}  // namespace

Pieces read_graphic(Node data, const Frame& frame, const Canvas& canvas) {
  if (const Node table = data["tbl"]) return read_table(table, canvas);
  if (const Node diagram = data["relIds"])
    return read_diagram(canvas.part.by_id(diagram.relationship("dm")), canvas.draft);
  if (const Node chart = data["chart"]) {
    Pieces pieces{read_chart(canvas.part.by_id(chart.relationship()), canvas)};
    pieces[0].block.description = frame.description;
    return pieces;
  }
  if (const Node object = data["oleObj"]) note_embedded_object(object.token("progId"), canvas.draft);
  const Node blip = data.find("blip");
  return blip ? read_picture(blip, frame, canvas) : Pieces();
}

void note_embedded_object(std::string_view program, Draft& draft) {
  draft.notice(Notice::Kind::unread, fmt::format("An embedded object ({}) was not opened.",
                                                 program.empty() ? "of an unknown kind" : clean(program)));
}

}  // namespace bifolio::office
