// Written straight into a string: a tree of JSON values for a large spreadsheet would take gigabytes.
#include "render/json.h"

#include <array>
#include <cmath>
#include <unordered_map>

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

#include "model/unicode.h"
#include "render/grid.h"
#include "render/tree.h"

namespace bifolio::render {
namespace {

constexpr double kBoxSteps = 10, kConfidenceSteps = 1000;  // Finer digits are noise, and cost tokens.

void append_string(std::string& out, std::string_view text) {
  const auto is_plain = [](unsigned char c) { return c >= ' ' && c < 0x80 && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain))
    out.append("\"").append(text).append("\"");
  else
    out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

double rounded(float value, double steps) {
  return std::isfinite(value) ? std::round(value * steps) / steps : 0;
}

class Writer {
 public:
  std::string write(const Document& document, std::string_view source) {
    for (const Passage& passage : passages_of(document))
      for (std::size_t i = 1; i < passage.parts.size(); ++i)
        earlier_[passage.parts[i].block] = passage.parts[i - 1];
    out_ = "{";
    string("source", source);
    string("format", document.format);
    string("title", document.title);
    string("unit", std::array{"point", "pixel", "none"}.at(std::to_underlying(document.unit)));
    string("paging", std::array{"pages", "slides", "sheets"}.at(std::to_underlying(document.paging)));
    number("page_count", document.page_count);
    write_notices(document.notices);
    objects("bookmarks", document.bookmarks, [&](const Bookmark& bookmark) {
      string("title", bookmark.title);
      number("level", bookmark.level);
      number("page", bookmark.page);
    });
    objects("pages", document.pages, [&](const Page& page) { write_page(page); });
    write_nodes("children", tree_of(document));
    out_ += "}\n";
    return std::move(out_);
  }

 private:
  std::string& key(std::string_view name) {
    return out_.append(out_.back() == '{' ? "\"" : ",\"").append(name).append("\":");
  }
  void string(std::string_view name, std::string_view text) { append_string(key(name), text); }
  void optional_string(std::string_view name, std::string_view text) {
    if (!text.empty()) string(name, text);
  }
  void number(std::string_view name, auto value) { key(name) += fmt::format(FMT_COMPILE("{}"), value); }
  void confidence(float value) { number("confidence", rounded(value, kConfidenceSteps)); }

  void strings(std::string_view name, std::span<const std::string> texts) {
    key(name) += '[';
    for (const std::string& text : texts) append_string(out_.append(out_.back() == '[' ? "" : ","), text);
    out_ += ']';
  }

  void objects(std::string_view name, const auto& items, const auto& write_members) {
    key(name) += '[';
    for (const auto& item : items) {
      out_ += out_.back() == '[' ? "\n{" : ",\n{";
      write_members(item);
      out_ += '}';
    }
    out_ += ']';
  }

  void write_notices(const std::vector<Notice>& notices) {
    objects("notices", notices, [&](const Notice& notice) {
      string("kind", name_of(notice.kind));
      string("message", notice.message);
    });
  }

  void write_page(const Page& page) {
    number("number", page.number);
    optional_string("label", page.label);
    number("width", rounded(page.width, kBoxSteps));
    number("height", rounded(page.height, kBoxSteps));
    write_notices(page.notices);
    if (page.explained)
      objects("rejected", page.rejected, [&](const Rejection& rejection) {
        string("candidate", rejection.candidate);
        string("rule", rejection.rule);
        key("box") += json_box(rejection.box);
      });
    if (page.scanned_lines.empty()) return;
    objects("lines", page.scanned_lines, [&](const ScannedLine& line) {
      string("text", line.text);
      key("box") += json_box(bounds(line.quad));
      confidence(line.confidence);
      objects("words", line.words, [&](const ScannedWord& word) {
        string("text", word.text);
        key("box") += json_box(word.box);
        confidence(word.confidence);
      });
    });
  }

  void write_citation(const Part& part, char letter, std::string_view type) {
    string("id", id_of(part, letter));
    string("type", type);
    number("page", part.page->number);
    key("box") += json_box(part.block->box);
    confidence(part.block->confidence);
    string("origin", name_of(part.block->origin));
  }

  void write_nodes(std::string_view name, const std::vector<Node>& nodes) {
    objects(name, nodes, [&](const Node& node) { write_node(node); });
  }

  // A section is a node of its own, whose first child is its heading.
  void write_node(const Node& node) {
    const Block& block = *node.part.block;
    if (block.kind != BlockKind::heading || block.continues != Join::none) {
      write_block(node.part);
      if (!node.children.empty()) write_nodes("children", node.children);
      return;
    }
    write_citation(node.part, 's', "section");
    number("level", block.level);
    string("title", one_line(Passage{{node.part}}));
    key("children") += "[\n{";
    write_block(node.part);
    for (const Node& child : node.children) {
      out_ += "},\n{";
      write_node(child);
    }
    out_ += "}]";
  }

  void write_block(const Part& part) {
    const Block& block = *part.block;
    write_citation(part, 'p', name_of(block.kind));
    if (block.level > 0) number("level", block.level);
    if (const auto found = earlier_.find(&block); found != earlier_.end())
      string("continues", id_of(found->second));
    else if (block.continues != Join::none)  // The earlier part is not in this result.
      string("continues", "earlier");
    if (block.kind == BlockKind::header || block.kind == BlockKind::footer)
      key("recurs") += block.recurs ? "true" : "false";
    optional_string("range", sheet_range(part, 0, block.table.rows - 1));
    if (part.page->explained) strings("why", block.why);
    optional_string("marker", block.marker);
    optional_string("description", block.description);
    if (block.kind != BlockKind::table) write_text(block.text);
    if (has_table(block)) write_table(part);
  }

  void write_text(const Text& text) {
    string("text", text.plain);
    if (text.spans.empty()) return;
    std::size_t bytes = 0, characters = 0;
    const auto offset = [&](std::size_t to) {
      characters += count_code_points(std::string_view(text.plain).substr(bytes, to - bytes));
      bytes = to;
      return characters;
    };
    objects("spans", text.spans, [&](const StyledSpan& span) {
      number("begin", offset(span.begin));
      number("end", offset(span.end));
      const Style& style = span.style;
      for (const auto& [name, on] : {std::pair{"bold", style.bold},
                                     {"italic", style.italic},
                                     {"struck", style.struck},
                                     {"code", style.code},
                                     {"superscript", style.superscript},
                                     {"subscript", style.subscript},
                                     {"math", style.math}})
        if (on) key(name) += "true";
      optional_string("link", style.link);
    });
  }

  void write_table(const Part& part) {
    const Table& table = part.block->table;

    number("rows", table.rows);
    number("columns", table.columns);
    number("header_rows", table.header_rows);
    objects("cells", table.cells, [&](const Cell& cell) {
      number("row", cell.row);
      number("column", cell.column);
      if (cell.row_span > 1) number("row_span", cell.row_span);
      if (cell.column_span > 1) number("column_span", cell.column_span);
      write_text(cell.text);
      if (cell.box != Box{}) key("box") += json_box(cell.box);
      if (cell.confidence < 1) confidence(cell.confidence);
    });
  }

  std::string out_;
  std::unordered_map<const Block*, Part> earlier_;  // The part that each block carries on.
};

}  // namespace

std::string json(const Document& document, std::string_view source) {
  return Writer().write(document, source);
}

std::string json_string(std::string_view text) {
  std::string out;
  append_string(out, text);
  return out;
}

std::string json_box(const Box& box) {
  if (box == Box{}) return "null";
  return fmt::format(FMT_COMPILE("[{},{},{},{}]"), rounded(box.left, kBoxSteps), rounded(box.top, kBoxSteps),
                     rounded(box.right, kBoxSteps), rounded(box.bottom, kBoxSteps));
}

}  // namespace bifolio::render
