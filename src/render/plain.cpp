#include "render/plain.h"

#include <algorithm>

#include "model/limits.h"
#include "render/grid.h"
#include "render/remarks.h"
#include "render/unstyled.h"

namespace bifolio::render {
namespace {

// Other control characters would drive a terminal.
void append_printable(std::string& out, std::string_view text) {
  for (const char c : text)
    if (static_cast<unsigned char>(c) >= ' ' || c == '\n' || c == '\t') out += c;
}

void append_rows(std::string& out, const Grid& grid) {
  for (const Row& row : grid.rows) {
    int column = 0;
    for (const Cell& cell : row.cells) {
      for (; column < cell.column; ++column) out += '\t';
      out += one_line(unstyled(cell.text));
    }
    out += '\n';
  }
}

void append_text(std::string& out, const Passage& passage) {
  const Block& block = passage.block();
  const std::string_view marker = spoken_marker(block);
  if (block.kind == BlockKind::list_item) {
    out.append(2 * (std::clamp(block.level, 1, limits::kNesting) - 1), ' ');
    if (marker.empty()) out += "- ";
  }
  if (!marker.empty()) out += one_line(marker) + ' ';
  append_printable(out, unstyled(is_all_remark(block) ? remarked_words(passage) : joined_text(passage).text));
  if (block.kind == BlockKind::formula && !block.description.empty())
    out += ' ' + one_line(block.description);
  out += '\n';
}

}  // namespace

std::string plain_text(const Document& document) {
  std::string out;
  bool in_list = false;
  for (const Passage& passage : passages_of(document)) {
    if (is_all_remark(passage.block()) && remarked_words(passage).empty()) continue;
    const bool is_item = passage.kind() == BlockKind::list_item;
    if (!out.empty() && !(in_list && is_item)) out += '\n';
    in_list = is_item;
    if (const Text* title = title_of(passage.block())) out += one_line(unstyled(*title)) + '\n';
    if (has_table(passage.block()))
      append_rows(out, grid_of(passage));
    else
      append_text(out, passage);
  }
  return out;
}

}  // namespace bifolio::render
