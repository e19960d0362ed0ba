#include "office/sheet/worksheet.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "model/cell_names.h"
#include "model/error.h"
#include "model/unicode.h"
#include "office/clean.h"

namespace bifolio::office {
namespace {

// Excel's bounds are 1,048,576 by 16,384. LibreOffice can write more rows.
constexpr int kLastRow = 1 << 24, kLastColumn = 1 << 14;

std::optional<std::pair<int, int>> parse_place(std::string_view text) {
  const auto [row, column] = take_cell_name(text);
  if (column < 1 || column > kLastColumn || row < 1 || row > kLastRow) return {};
  return std::pair(row, column);
}

// Only the styles that change what a value says: without them, 10³ is 103 and a cancelled price still holds.
Style style_of(Node font) {
  const std::string_view position = font["vertAlign"].token();
  return {.struck = font["strike"].toggle().value_or(false),
          .superscript = position == "superscript",
          .subscript = position == "subscript"};
}

bool changes_meaning(Node conditional_format) {
  return style_of(conditional_format["font"]).struck || conditional_format["numFmt"];
}

class WorksheetReader {
 public:
  WorksheetReader(const Part& part, const SharedParts& shared) : part_(part), shared_(shared) {}

  Worksheet read() && {
    Xml rest = part_.stream("sheetData", "row", [&](Node row) { read_row(row); });
    put_in_order();
    merge_cells(rest.root()["mergeCells"]);
    hide_columns(rest.root()["cols"]);
    leave_out_hidden();
    for (const Node link : rest.root()["hyperlinks"].children()) add_link(link);
    std::vector<Notice> told = notices(rest.root());
    return {std::move(grid_), std::move(rest), std::move(told)};
  }

 private:
  void read_row(Node row) {
    row_ = std::clamp(row.integer("r").value_or(row_ + 1), 1, kLastRow);
    if (row.flag("hidden").value_or(false)) grid_.hidden_rows.push_back(row_);
    int column = 0;
    for (const Node cell : row.children("c")) {
      const auto place =
          parse_place(cell.token("r")).value_or(std::pair(row_, std::min(column + 1, kLastColumn)));
      column = place.second;
      const std::size_t index = cell.integer("s").value_or(0);
      const SharedParts::CellStyle& style = shared_.styles[index < shared_.styles.size() ? index : 0];
      const std::optional<double> number = number_in(cell);
      grid_.add(place.first, column, shown_cell(cell, number, style), style.bold, number.value_or(0));
    }
  }

  std::optional<double> number_in(Node cell) const {
    const std::string_view type = cell.token("t");
    if (type == "d") return serial_of(trimmed(cell["v"].raw_text()), shared_.epoch);
    if (!type.empty() && type != "n") return {};
    const auto number = parse_number<double>(trimmed(cell["v"].raw_text()));
    return number && std::isfinite(*number) ? number : std::nullopt;
  }

  Text shown_cell(Node cell, std::optional<double> number, const SharedParts::CellStyle& style) {
    const std::string_view type = cell.token("t");
    if (type == "inlineStr") return shown_text(rich_text(cell["is"]), style);
    const Node stored = cell["v"];
    const std::string_view value = trimmed(stored.raw_text());
    if (value.empty()) return cell["f"] && !(stored && type == "str") ? unsolved(cell["f"], style) : Text();
    // Some programs store a zero in place of each result that they did not work out.
    if (shared_.awaits_calculation && value == "0" && type.empty() && !cell["f"].raw_text().empty())
      return unsolved(cell["f"], style);
    if (type == "s") return shown_text(shared_string(value), style);
    if (type == "str") return shown_text({{unescaped(stored.text())}}, style);
    rich_values_ += type == "e" && !cell.token("vm").empty();
    Text text;
    text.append(shown_value(stored, type, number, style), style.font);
    return text;
  }

  std::string shown_value(Node stored, std::string_view type, std::optional<double> number,
                          const SharedParts::CellStyle& style) {
    const std::string_view value = trimmed(stored.raw_text());
    if (type == "b") return value == "0" || value == "false" ? "FALSE" : "TRUE";
    if (!number || (type == "d" && style.format == 0)) return stored.text();
    system_dates_ |= style.system_date;
    std::string shown = shared_.formats[style.format].show(*number, shared_.epoch);
    if (shown.empty() && *number != 0) ++hidden_cells_;
    return shown;
  }

  const RichText& shared_string(std::string_view number) const {
    const auto index = parse_number<std::size_t>(number);
    if (!index || *index >= shared_.strings.size())
      fail(ErrorCode::damaged, "The file is damaged: row {} of {} refers to text that is missing.", row_,
           clean(part_.name()));
    return shared_.strings[*index];
  }

  // A number format can add to text, or hide it.
  Text shown_text(const RichText& rich, const SharedParts::CellStyle& style) {
    const std::string shown = shared_.formats[style.format].show(rich.text.plain);
    if (shown.empty() && !rich.text.empty()) ++hidden_cells_;
    Text text;
    const std::size_t start = rich.own_font_from == shown.npos ? shown.npos : shown.find(rich.text.plain);
    if (start == shown.npos) {
      text.append(shown, style.font);
    } else {
      text.append(shown.substr(0, start + rich.own_font_from), style.font);
      text.append(rich.text.slice(rich.own_font_from, shown.npos));
      text.append(shown.substr(start + rich.text.plain.size()), style.font);
    }
    return text;
  }

  // A program that writes formulas without working them out leaves only the formula to show.
  Text unsolved(Node formula, const SharedParts::CellStyle& style) {
    ++unsolved_formulas_;
    Text text;
    if (!formula.raw_text().empty()) text.append('=' + formula.text(), style.font);
    return text;
  }

  void put_in_order() {
    std::ranges::sort(grid_.hidden_rows);
    grid_.hidden_rows.erase(std::ranges::unique(grid_.hidden_rows).begin(), grid_.hidden_rows.end());
    if (!std::ranges::is_sorted(grid_.cells, {}, &GridCell::place))
      std::ranges::stable_sort(grid_.cells, {}, &GridCell::place);
    grid_.cells.erase(std::ranges::unique(grid_.cells, {}, &GridCell::place).begin(), grid_.cells.end());
  }

  // A merged cell shows the value at its top left, and covers any others.
  void merge_cells(Node merges) {
    if (!merges || grid_.cells.empty()) return;
    const int bottom = grid_.cells.back().row;
    const int right = std::ranges::max(grid_.cells, {}, &GridCell::column).column;
    for (const Node merge : merges.children()) {
      const auto range = parse_range(merge.token("ref"));
      if (GridCell* cell = range ? grid_.find(range->top, range->left) : nullptr) {
        cell->row_span = std::min(range->bottom, bottom) - range->top + 1;
        cell->column_span = std::min(range->right, right) - range->left + 1;
      }
    }
    std::vector<int> covered_to(right + 1);
    for (GridCell& cell : grid_.cells) {
      int width = 0;
      while (width < cell.column_span && covered_to[cell.column + width] < cell.row)
        covered_to[cell.column + width++] = cell.last_row();
      cell.column_span = width;
    }
    hidden_cells_ += std::erase_if(grid_.cells, [](const GridCell& cell) { return cell.column_span == 0; });
  }

  void hide_columns(Node columns) {
    std::vector<int>& hidden = grid_.hidden_columns;
    for (const Node range : columns.children()) {
      if (!range.flag("hidden").value_or(false)) continue;
      const int first = std::max(range.integer("min").value_or(1), hidden.empty() ? 1 : hidden.back() + 1);
      for (int column = first; column <= std::min(range.integer("max").value_or(0), kLastColumn); ++column)
        hidden.push_back(column);
    }
  }

  void leave_out_hidden() {
    if (grid_.hidden_rows.empty() && grid_.hidden_columns.empty()) return;
    const auto all_hidden = [](const std::vector<int>& hidden, int first, int count) {
      return std::ranges::lower_bound(hidden, first + count) - std::ranges::lower_bound(hidden, first) ==
             count;
    };
    hidden_cells_ += std::erase_if(grid_.cells, [&](const GridCell& cell) {
      return all_hidden(grid_.hidden_rows, cell.row, cell.row_span) ||
             all_hidden(grid_.hidden_columns, cell.column, cell.column_span);
    });
  }

  void add_link(Node link) {
    const auto range = parse_range(link.token("ref"));
    std::string address = part_.address(link.relationship());
    if (!range || address.empty()) return;
    if (!link.token("location").empty()) address += '#' + link.string("location");
    grid_.links[{range->top, range->left}] = std::move(address);
  }

  // Where a rule can change what a value says. Rules are formulas, and none is worked out.
  std::string conditional_ranges(Node sheet) const {
    constexpr std::size_t kMostBytes = 100;
    std::string ranges;
    const auto add_ranges_in = [&](Node owner) {
      for (const Node rules : owner.children("conditionalFormatting")) {
        bool matters = false;
        for (const Node rule : rules.children("cfRule"))
          matters |= changes_meaning(rule["dxf"]) ||
                     shared_.meaningful_overrides.contains(rule.integer("dxfId").value_or(-1));
        if (matters) ranges += (rules["sqref"] ? rules["sqref"].text() : rules.string("sqref")) + ' ';
      }
    };
    add_ranges_in(sheet);
    for (const Node extension : sheet["extLst"].children())
      add_ranges_in(extension["conditionalFormattings"]);
    if (ranges.size() > kMostBytes) return ranges.substr(0, ranges.find(' ')) + " and elsewhere";
    return std::string(trimmed(ranges));
  }

  std::vector<Notice> notices(Node sheet) const {
    std::vector<Notice> notices;
    if (hidden_cells_ > 0)
      notices.push_back(
          {Notice::Kind::hidden,
           fmt::format("Cells that the sheet hides or filters away were left out (cells: {}). Show "
                       "them and save the workbook to read them.",
                       hidden_cells_)});
    if (unsolved_formulas_ > 0)
      notices.push_back(
          {Notice::Kind::info,
           fmt::format("Formulas without a stored result are shown as written (cells: {}). Save the "
                       "workbook in Excel or LibreOffice to store the results.",
                       unsolved_formulas_)});
    if (rich_values_ > 0)
      notices.push_back({Notice::Kind::info, fmt::format("Cells that hold a picture, linked data or a newer "
                                                         "kind of error are shown as #VALUE! (cells: {}).",
                                                         rich_values_)});
    if (const std::string ranges = conditional_ranges(sheet); !ranges.empty())
      notices.push_back(
          {Notice::Kind::info,
           fmt::format(
               "Conditional formats may strike out or reformat the values in {}, and were not applied.",
               ranges)});
    if (system_dates_)
      notices.push_back(
          {Notice::Kind::info, "Dates in the computer's own short format are shown as month/day/year."});
    return notices;
  }

  const Part& part_;
  const SharedParts& shared_;
  Grid grid_;
  int row_ = 0;
  std::size_t hidden_cells_ = 0, unsolved_formulas_ = 0, rich_values_ = 0;
  bool system_dates_ = false;
};

}  // namespace

std::optional<CellRange> parse_range(std::string_view text) {
  const auto first = parse_place(text);
  const auto last = parse_place(text.substr(text.find(':') + 1));
  if (!first || !last || last->first < first->first || last->second < first->second) return {};
  return CellRange{first->first, first->second, last->first, last->second};
}

std::string unescaped(std::string text) {
  constexpr std::size_t kLength = 7;
  if (!text.contains("_x")) return text;
  std::string result;
  for (std::string_view rest = text; !rest.empty();) {
    const bool escape = rest.starts_with("_x") && rest.size() >= kLength && rest[kLength - 1] == '_' &&
                        rest.find_first_not_of("0123456789abcdefABCDEF", 2) == kLength - 1;
    if (escape)
      append_utf8(result, *parse_number<unsigned>(rest.substr(2), 16));
    else
      result += rest.front();
    rest.remove_prefix(escape ? kLength : 1);
  }
  return clean(result);
}

RichText rich_text(Node node) {
  RichText rich;
  for (const Node child : node.children()) {
    if (child.name() != "t" && child.name() != "r") continue;
    if (child["rPr"]) rich.own_font_from = std::min(rich.own_font_from, rich.text.plain.size());
    rich.text.append(unescaped(child["t"].otherwise(child).text()), style_of(child["rPr"]));
  }
  return rich;
}

SharedParts::SharedParts(const Part& workbook, Node settings)
    : epoch(settings["workbookPr"].flag("date1904").value_or(false) ? Epoch::year_1904 : Epoch::year_1900),
      awaits_calculation(settings["calcPr"].flag("fullCalcOnLoad").value_or(false)),
      formats(1) {
  workbook.by_type("sharedStrings").stream("sst", "si", [&](Node item) {
    strings.push_back(rich_text(item));
  });

  const Xml xml = workbook.by_type("styles").xml();
  std::map<int, std::string> codes;
  for (const Node format : xml.root()["numFmts"].children())
    codes[format.integer("numFmtId").value_or(-1)] = format.string("formatCode");
  std::vector<Node> fonts;
  for (const Node font : xml.root()["fonts"].children()) fonts.push_back(font);

  std::map<int, std::size_t> parsed;
  if (!codes.contains(0)) parsed[0] = 0;
  for (const Node style : xml.root()["cellXfs"].children()) {
    const int id = style.integer("numFmtId").value_or(0);
    const std::size_t font_id = style.integer("fontId").value_or(0);
    const Node font = font_id < fonts.size() ? fonts[font_id] : Node();
    const auto [format, is_new] = parsed.try_emplace(id, formats.size());
    if (is_new) formats.emplace_back(codes.contains(id) ? codes[id] : built_in_format(id));
    styles.push_back({.format = format->second,
                      .font = style_of(font),
                      .bold = font["b"].toggle().value_or(false),
                      .system_date = follows_system_date(id) && !codes.contains(id)});
  }
  if (styles.empty()) styles.emplace_back();
  for (int id = 0; const Node format : xml.root()["dxfs"].children()) {
    if (changes_meaning(format)) meaningful_overrides.insert(id);
    ++id;
  }
}

Worksheet read_worksheet(const Part& part, const SharedParts& shared) {
  return WorksheetReader(part, shared).read();
}

}  // namespace bifolio::office
