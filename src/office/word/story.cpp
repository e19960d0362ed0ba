#include "office/word/story.h"

#include <algorithm>
#include <utility>

#include "office/word/paragraph.h"
#include "office/word/table.h"

namespace bifolio::office {
namespace {

bool ends_in_code(const Pieces& pieces, int page) {
  return !pieces.empty() && pieces.back().block.kind == BlockKind::code && pieces.back().page == page;
}

// Each line of a listing is a paragraph, and each blank line an empty one.
void add_paragraph(Pieces& pieces, Pieces paragraph, int blank_lines) {
  for (Piece& piece : paragraph) {
    if (piece.block.kind == BlockKind::code && ends_in_code(pieces, piece.page))
      pieces.back().block.text.plain.append(blank_lines + 1, '\n').append(piece.block.text.plain);
    else
      pieces.push_back(std::move(piece));
  }
}

}  // namespace

void Story::break_page() {
  if (!is_body) return;
  file.draft.turn_to(file.draft.page_number() + 1);
  page_is_blank = true;
}

void Story::start_page() {
  if (!page_is_blank) break_page();
}

Pieces read_blocks(Node container, Story& story, const std::function<void(Pieces&)>& end_section) {
  Pieces pieces;
  std::vector<Node> joined;
  int blank_lines = 0;
  const std::vector<Node> content = content_of(container);
  for (std::size_t i = 0; i < content.size(); ++i) {
    const Node node = content[i];
    if (node.name() == "tbl") append(pieces, read_table(node, story));
    if (node.name() == "altChunk")
      story.file.draft.notice(Notice::Kind::unread,
                              "A part of the text is an imported file that was not read. Save the document "
                              "in Word to merge it in.");
    if (node.name() != "p") continue;
    joined.push_back(node);
    if (!has_deleted_mark(node) || i + 1 == content.size() || content[i + 1].name() != "p") {
      Pieces paragraph = read_paragraph(std::exchange(joined, {}), story);
      const bool blank = paragraph.empty();
      add_paragraph(pieces, std::move(paragraph), blank_lines);
      blank_lines = blank ? blank_lines + 1 : 0;
    }
    if (end_section && node["pPr"]["sectPr"]) end_section(pieces);
  }
  return pieces;
}

void append_asides(Pieces& parts, Pieces asides) {
  const int last_page = parts.empty() ? 1 : parts.back().page;
  for (Piece& aside : asides)
    if (aside.block.kind != BlockKind::footnote) aside.page = std::max(aside.page, last_page);
  append(parts, std::move(asides));
}

std::vector<Node> content_of(Node container) {
  std::vector<Node> content;
  for (const Node child : container.children()) {
    const std::string_view name = child.name();
    if (name == "p" || name == "tbl" || name == "tr" || name == "tc" || name == "altChunk")
      content.push_back(child);
    else if (name == "sdt" || name == "sdtContent" || name == "customXml" || name == "ins" ||
             name == "moveTo")
      content.append_range(content_of(child));
  }
  return content;
}

}  // namespace bifolio::office
