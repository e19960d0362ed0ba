// Short ways for tests to write a document down.
#pragma once

#include <string>
#include <vector>

#include "model/document.h"

namespace bifolio::sample {

inline Block block(BlockKind kind, std::string text, int level = 0, std::string marker = {}) {
  return {.kind = kind, .text = {std::move(text)}, .marker = std::move(marker), .level = level};
}

inline Block paragraph(std::string text) { return block(BlockKind::paragraph, std::move(text)); }
inline Block heading(std::string text, int level = 1) {
  return block(BlockKind::heading, std::move(text), level);
}
inline Block item(std::string text, int level = 1, std::string marker = "•") {
  return block(BlockKind::list_item, std::move(text), level, std::move(marker));
}

inline Block table(const std::vector<std::vector<std::string>>& rows, int header_rows = 1) {
  Block made{.kind = BlockKind::table,
             .table = {static_cast<int>(rows.size()), static_cast<int>(rows[0].size()), header_rows}};
  for (int row = 0; row < made.table.rows; ++row)
    for (int column = 0; column < made.table.columns; ++column)
      if (!rows[row][column].empty()) made.table.cells.push_back({row, column, 1, 1, {rows[row][column]}});
  return made;
}

inline Block running_head(std::string text) {
  Block made = block(BlockKind::header, std::move(text));
  made.recurs = true;
  return made;
}

inline Block continuing(Block block, Join join = Join::space) {
  block.continues = join;
  return block;
}

// A paragraph of printed lines, each with the space after it if there is one.
inline Block printed(const std::vector<std::string>& lines) {
  Block made;
  for (const std::string& line : lines) {
    const float top = 10.F * made.lines.size();
    const std::uint32_t begin = made.text.plain.size();
    made.text.plain += line;
    made.lines.push_back(
        {begin, static_cast<std::uint32_t>(made.text.plain.size()), {10, top, 90, top + 10}});
  }
  return made;
}

inline Document document(std::vector<std::vector<Block>> pages) {
  Document made{.format = "pdf", .page_count = static_cast<int>(pages.size())};
  for (std::vector<Block>& blocks : pages) {
    for (std::size_t i = 0; i < blocks.size(); ++i) blocks[i].number = i + 1;
    made.pages.push_back({static_cast<int>(made.pages.size()) + 1, 100, 100, {}, std::move(blocks)});
  }
  return made;
}

}  // namespace bifolio::sample
