#include "invariants.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "model/error.h"
#include "model/unicode.h"

namespace bifolio::fuzz {
namespace {

void check_range(std::string_view text, std::size_t begin, std::size_t end, std::string_view claim) {
  require(begin <= end && end <= text.size(), claim, text);
  check_utf8(text.substr(begin, end - begin));
}

void check_text(const Text& text) {
  check_utf8(text.plain);
  std::size_t done = 0;
  for (const StyledSpan& span : text.spans) {
    require(span.begin >= done, "spans are in order and disjoint", text.plain);
    check_range(text.plain, span.begin, span.end, "a span lies in its text");
    check_utf8(span.style.link);
    done = span.end;
  }
}

void check_table(const Table& table) {
  require(table.header_rows >= 0 && table.header_rows <= table.rows, "the header lies in its table");
  require(std::ranges::is_sorted(table.cells, {},
                                 [](const Cell& cell) { return std::pair(cell.row, cell.column); }),
          "cells go by row, then column");
  std::vector<int> free_from(table.columns);  // By column, the first row that no cell covers.
  for (const Cell& cell : table.cells) {
    check_text(cell.text);
    require(cell.row >= 0 && cell.row_span > 0 && cell.row_span <= table.rows - cell.row &&
                cell.column >= 0 && cell.column_span > 0 && cell.column_span <= table.columns - cell.column,
            "a cell lies in its grid", cell.text.plain);
    for (int& row : std::span(free_from).subspan(cell.column, cell.column_span))
      require(std::exchange(row, cell.row + cell.row_span) <= cell.row, "cells do not overlap",
              cell.text.plain);
  }
}

void check_block(const Block& block) {
  check_text(block.text);
  check_utf8(block.marker);
  check_utf8(block.description);
  check_table(block.table);
  for (const Line& line : block.lines)
    check_range(block.text.plain, line.begin, line.end, "a line lies in its text");
  require(std::ranges::is_sorted(block.lines, {}, &Line::begin), "lines are in order", block.text.plain);
  if (block.kind == BlockKind::heading || block.kind == BlockKind::list_item)
    require(block.level >= 1, "headings and items have a level", block.text.plain);
}

}  // namespace

void require(bool holds, std::string_view claim, std::string_view evidence) {
  if (!holds) throw std::logic_error(fmt::format("It is not true that {}: {:?}", claim, evidence));
}

void check_utf8(std::string_view text) {
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
  require(is_ascii || valid_utf8(text) == text, "text is UTF-8", text);
}

void check_json(std::string_view text) { require(nlohmann::json::accept(text), "JSON is valid", text); }

void check_document(const Document& document) {
  check_utf8(document.title);
  for (const Page& page : document.pages) {
    check_utf8(page.label);
    for (const Notice& notice : page.notices) check_utf8(notice.message);
    std::set<int> numbers;
    for (const Block& block : page.blocks) {
      check_block(block);
      require(block.number >= 1 && block.number <= page.blocks.size() && numbers.insert(block.number).second,
              "a page's blocks are numbered from 1");
    }
  }
}

bool accepts(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    require(error.code() != ErrorCode::internal, "a refusal blames the input", error.what());
    check_utf8(error.what());
    return false;
  }
}

}  // namespace bifolio::fuzz
