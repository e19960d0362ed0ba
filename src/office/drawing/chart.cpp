#include "office/drawing/chart.h"

#include <algorithm>
#include <cmath>

#include "model/unicode.h"
#include "office/drawing/text_body.h"
#include "office/sheet/number_format.h"

namespace bifolio::office {
namespace {

struct Value {
  std::string text;
  double number = 0;  // As it is stored.

  bool operator==(const Value&) const = default;
};
using Values = std::vector<Value>;

constexpr std::size_t kMostPoints = 1 << 20;  // The rows of a sheet.

struct Column {
  std::string heading;
  Values values;
};

// The format of the labels that show a series' values, where it is not that of their cells.
Node label_format(Node labels) {
  const Node format = labels["numFmt"];
  const bool applies = labels["showVal"].toggle().value_or(false) &&
                       !labels["showPercent"].toggle().value_or(false) &&
                       !format.flag("sourceLinked").value_or(false);
  return applies ? format : Node();
}

class ChartReader {
 public:
  ChartReader(Node space, const Canvas& canvas)
      : space_(space),
        canvas_(canvas),
        epoch_(space["date1904"].toggle().value_or(false) ? Epoch::year_1904 : Epoch::year_1900) {}

  Piece read() {
    Text titles = title_of(space_["chart"]);
    for (const Node child : space_["chart"]["plotArea"].children()) {
      for (const Node series : child.children("ser")) add_series(series, child);
      for (const Node series : child.children("series")) add_extended_series(series);
      const Text title = title_of(child);
      if (!title.empty() && !titles.empty()) titles.append("\n");
      titles.append(title);
    }
    remove_style(titles, &Style::bold);
    Piece piece = canvas_.draft.piece(BlockKind::chart, std::move(titles));
    piece.block.table = table();
    return piece;
  }

 private:
  Text title_of(Node owner) const {
    const Node text = owner["title"]["tx"];
    return text["rich"] ? read_lines(text["rich"], canvas_) : Text{name_in(text)};
  }

  std::string name_in(Node text) const {
    if (const Node literal = text["v"].otherwise(text["txData"]["v"])) return literal.text();
    std::string name;
    for (const Values& level : levels_of(text))
      for (const Value& word : level) name += word.text + ' ';
    return std::string(trimmed(name));
  }

  Values points_of(Node list, bool numeric, Node shown_as) const {
    const Node coded = shown_as.otherwise(list);
    const NumberFormat format(coded["formatCode"] ? coded["formatCode"].text() : coded.string("formatCode"));
    Values values;
    for (const Node point : list.children("pt")) {
      const std::size_t index = point.integer("idx").value_or(0);
      if (index >= kMostPoints) continue;
      values.resize(std::max(values.size(), index + 1));
      const Node value = point["v"].otherwise(point);
      const auto number = numeric ? parse_number<double>(value.raw_text()) : std::nullopt;
      values[index] = {number ? format.show(*number, epoch_) : std::string(trimmed(value.text())),
                       number && std::isfinite(*number) ? *number : 0};
    }
    return values;
  }

  // A chart keeps a copy of the cells that it shows. Categories may have several levels, the outermost last.
  std::vector<Values> levels_of(Node source, Node shown_as = {}) const {
    const Node data = source.name().ends_with("Dim") ? source : source.first();
    const Node cache =
        data["numCache"].otherwise(data["strCache"]).otherwise(data["multiLvlStrCache"]).otherwise(data);
    const bool numeric = data.name().starts_with("num");
    std::vector<Values> levels;
    for (const Node level : cache.children("lvl"))
      levels.insert(levels.begin(), points_of(level, numeric, shown_as));
    if (cache["pt"]) levels.push_back(points_of(cache, numeric, shown_as));
    if (levels.empty() && data["f"] && canvas_.look_up) {
      Values& values = levels.emplace_back();
      for (std::string& text : canvas_.look_up(data["f"].text())) values.push_back({std::move(text)});
    }
    return levels;
  }

  // Series mostly share their categories, which are then given once.
  void add_categories(Node source) {
    std::vector<Values> levels = levels_of(source);
    if (levels.empty() || levels == categories_) return;
    for (const Values& level : levels) add_column("", level);
    categories_ = std::move(levels);
  }

  void add_values(const std::string& heading, Node source, Node shown_as = {}) {
    for (Values& values : levels_of(source, shown_as)) add_column(heading, std::move(values));
  }

  void add_column(const std::string& heading, Values values) {
    rows_ = std::max(rows_, values.size());
    check_table_size(rows_, std::ssize(columns_) + 1);
    columns_.push_back({heading, std::move(values)});
  }

  void add_series(Node series, Node plot) {
    const std::string name = name_in(series["tx"]);
    add_categories(series["cat"].otherwise(series["xVal"]));
    add_values(name, series["val"].otherwise(series["yVal"]),
               label_format(series["dLbls"].otherwise(plot["dLbls"])));
    add_values(name + " (size)", series["bubbleSize"]);
  }

  // Newer kinds of chart, such as waterfalls and treemaps, keep their data apart from their series.
  void add_extended_series(Node series) {
    for (const Node data : space_["chartData"].children("data")) {
      if (data.token("id") != series["dataId"].token()) continue;
      add_categories(data["strDim"]);
      add_values(name_in(series["tx"]), data["numDim"]);
    }
  }

  Table table() {
    const bool headed =
        std::ranges::any_of(columns_, [](const Column& column) { return !column.heading.empty(); });
    Table table{.rows = static_cast<int>(rows_) + headed,
                .columns = static_cast<int>(columns_.size()),
                .header_rows = headed};
    for (int row = 0; row < table.rows; ++row) {
      for (int index = 0; index < table.columns; ++index) {
        Column& column = columns_[index];
        const int point = row - table.header_rows;
        if (point >= std::ssize(column.values)) continue;
        Value value = point < 0 ? Value{column.heading} : std::move(column.values[point]);
        if (!value.text.empty())
          table.cells.push_back(
              {.row = row, .column = index, .text = {std::move(value.text)}, .value = value.number});
      }
    }
    return table.cells.empty() ? Table{} : table;
  }

  Node space_;
  const Canvas& canvas_;
  Epoch epoch_;
  std::vector<Column> columns_;
  std::vector<Values> categories_;
  std::size_t rows_ = 0;
};

}  // namespace

Piece read_chart(const Part& part, const Canvas& canvas) {
  const Xml xml = part.xml();
  Piece piece = ChartReader(xml.root(), {part, canvas.draft, canvas.look_up}).read();
  if (piece.block.table.cells.empty())
    canvas.draft.notice(Notice::Kind::info, "A chart's data is not stored in the file.");
  return piece;
}

}  // namespace bifolio::office
