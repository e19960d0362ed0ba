#include "office/sheet/workbook.h"

#include <algorithm>
#include <map>
#include <set>

#include "model/cell_names.h"
#include "model/error.h"
#include "model/unicode.h"
#include "office/drawing/shapes.h"
#include "office/sheet/headers.h"
#include "office/sheet/regions.h"
#include "office/sheet/worksheet.h"

namespace bifolio::office {
namespace {

bool is_hidden(Node sheet) {
  return sheet.token("state") == "hidden" || sheet.token("state") == "veryHidden";
}

class WorkbookReader {
 public:
  WorkbookReader(const Part& part, Draft& draft)
      : xml_(part.xml()), shared_(part, xml_.root()), draft_(draft) {
    for (const Node sheet : xml_.root()["sheets"].children()) {
      std::string name = sheet.string("name");
      if (trimmed(name).empty()) name = fmt::format("Sheet{}", sheets_.size() + 1);  // Anchors need one.
      sheets_.push_back({std::move(name), is_hidden(sheet), part.by_id(sheet.relationship())});
    }
    const Xml people = part.by_type("person").xml();
    for (const Node person : people.root().children())
      authors_[person.string("id")] = person.string("displayName");
  }

  void read() {
    // A chart may look up cells on any sheet, so all drawings are read before any cells are rearranged.
    for (int number = 1; Sheet& sheet : sheets_) {
      draft_.turn_to(number++);
      if (!sheet.hidden) sheet.drawings = read_drawings(sheet);
    }
    shared_.strings =
        std::vector<RichText>();  // The grids have their own copies, and tables take more still.
    for (int number = 1; Sheet& sheet : sheets_) {
      draft_.turn_to(number++);
      draft_.page().label = sheet.name;
      if (sheet.hidden)
        draft_.notice(Notice::Kind::hidden,
                      fmt::format("The sheet \"{}\" is hidden, and was left out.", sheet.name));
      else
        add_sheet(sheet);
    }
  }

 private:
  struct Sheet {
    std::string name;
    bool hidden = false;
    Part part;
    std::optional<Worksheet> content;
    Pieces drawings;
  };

  Worksheet& content_of(Sheet& sheet) {
    if (!sheet.content) sheet.content = read_worksheet(sheet.part, shared_);
    return *sheet.content;
  }

  std::vector<std::string> look_up(std::string_view formula) {
    const std::size_t bang = formula.rfind('!');
    const auto sheet = std::ranges::find(sheets_, unquoted_sheet_name(formula.substr(0, bang)), &Sheet::name);
    const auto range = parse_range(formula.substr(bang + 1));
    if (sheet == sheets_.end() || !range) return {};
    const Grid& grid = content_of(*sheet).grid;
    const bool across = range->top == range->bottom;
    std::vector<std::string> values;
    for (auto cell = std::ranges::lower_bound(grid.cells, range->top, {}, &GridCell::row);
         cell != grid.cells.end() && cell->row <= range->bottom; ++cell) {
      if (cell->column < range->left || cell->column > range->right) continue;
      values.resize((across ? cell->column - range->left : cell->row - range->top) + 1);
      values.back() += fmt::format("{}{}", values.back().empty() ? "" : " ", grid.plain(*cell));
    }
    return values;
  }

  Pieces read_drawings(Sheet& sheet) {
    const Part part = sheet.part.by_id(content_of(sheet).rest.root()["drawing"].relationship());
    const Xml xml = part.xml();
    std::multimap<std::pair<int, int>, Node> anchors;
    for (const Node anchor : xml.root().children()) {
      const auto index = [&](const char* name) {
        return parse_number<int>(anchor["from"][name].raw_text()).value_or(0);
      };
      anchors.emplace(std::pair(index("row"), index("col")), anchor);
    }
    const Canvas canvas{
        .part = part, .draft = draft_, .look_up = [&](std::string_view formula) { return look_up(formula); }};
    Pieces pieces;
    for (const auto& [place, anchor] : anchors) append(pieces, read_shapes(anchor, canvas));
    return pieces;
  }

  void add_sheet(Sheet& sheet) {
    Piece heading = draft_.piece(BlockKind::heading, {sheet.name});
    heading.block.level = 1;
    draft_.add(std::move(heading));
    if (!sheet.part)
      draft_.notice(Notice::Kind::failed,
                    fmt::format("The sheet \"{}\" is missing from the file.", sheet.name));
    Worksheet content = std::move(content_of(sheet));
    draft_.page().notices.append_range(content.notices);
    add_running_heads(content.rest.root(), BlockKind::header, draft_);
    add_regions(content.grid, GridKind::worksheet, draft_);
    draft_.add(std::move(sheet.drawings));
    add_comments(sheet.part);
    add_running_heads(content.rest.root(), BlockKind::footer, draft_);
  }

  // Excel repeats each thread of comments as a note, with an apology to older versions.
  void add_comments(const Part& sheet) {
    std::set<std::string_view> threaded;
    const Xml threads = sheet.by_type("threadedComment").xml();
    for (const Node comment : threads.root().children("threadedComment")) {
      add_comment(comment, authors_[comment.string("personId")], {comment["text"].text()});
      threaded.insert(comment.token("ref"));
    }
    const Xml notes = sheet.by_type("comments").xml();
    std::map<int, std::string> authors;
    for (int id = 0; const Node author : notes.root()["authors"].children()) authors[id++] = author.text();
    for (const Node note : notes.root()["commentList"].children())
      if (!threaded.contains(note.token("ref")))
        add_comment(note, authors[note.integer("authorId").value_or(0)], rich_text(note["text"]).text);
  }

  void add_comment(Node comment, const std::string& author, const Text& text) {
    const std::string signature = author + ':';
    const std::size_t start = text.plain.starts_with(signature) ? signature.size() : 0;
    Piece piece = draft_.piece(BlockKind::comment, text.slice(start, text.plain.size()).trimmed());
    if (piece.block.text.empty()) return;
    const CellRange cell = parse_range(comment.token("ref")).value_or(CellRange{});
    piece.block.marker = comment.string("ref");
    piece.block.description = author;
    piece.block.table = {.sheet_row = cell.top, .sheet_column = cell.left};
    draft_.add(std::move(piece));
  }

  Xml xml_;
  SharedParts shared_;
  Draft& draft_;
  std::vector<Sheet> sheets_;
  std::map<std::string, std::string> authors_;  // Of threaded comments, by id.
};

}  // namespace

void read_workbook(const Part& part, Draft& draft) { WorkbookReader(part, draft).read(); }

}  // namespace bifolio::office
