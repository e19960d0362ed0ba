#include "office/text/markdown.h"

#include <memory>
#include <utility>

#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>

#include "model/error.h"
#include "model/limits.h"
#include "model/unicode.h"
#include "office/clean.h"

// Its own header includes one that the library does not install.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace bifolio::office {
namespace {

using Tree = std::unique_ptr<cmark_node, void (*)(cmark_node*)>;

Tree parse(std::string_view text) {
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(
      cmark_parser_new(CMARK_OPT_FOOTNOTES | CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE), cmark_parser_free);
  for (const char* name : {"table", "strikethrough"})
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
  cmark_parser_feed(parser.get(), text.data(), text.size());
  return {cmark_parser_finish(parser.get()), cmark_node_free};
}

std::vector<cmark_node*> children_of(cmark_node* node, int depth) {
  if (depth > limits::kNesting)
    fail(ErrorCode::too_large, "The Markdown nests more than {} deep.", limits::kNesting);
  std::vector<cmark_node*> children;
  for (cmark_node* child = cmark_node_first_child(node); child; child = cmark_node_next(child))
    children.push_back(child);
  return children;
}

std::string_view type_of(cmark_node* node) { return cmark_node_get_type_string(node); }

std::string literal_of(cmark_node* node) {
  const char* literal = cmark_node_get_literal(node);
  return literal ? clean(literal) : "";
}

void append_inline(Text& text, cmark_node* node, Style style, int depth) {
  const cmark_node_type type = cmark_node_get_type(node);
  style.bold |= type == CMARK_NODE_STRONG;
  style.italic |= type == CMARK_NODE_EMPH;
  style.code |= type == CMARK_NODE_CODE;
  style.superscript |= type == CMARK_NODE_FOOTNOTE_REFERENCE;
  style.struck |= type_of(node) == "strikethrough";
  if (type == CMARK_NODE_LINK) style.link = clean(cmark_node_get_url(node));
  const std::string literal = literal_of(node);
  if (type == CMARK_NODE_LINEBREAK || (type == CMARK_NODE_HTML_INLINE && literal.starts_with("<br")))
    text.append("\n");
  else
    text.append(type == CMARK_NODE_SOFTBREAK ? " " : literal, style);
  for (cmark_node* child : children_of(node, depth)) append_inline(text, child, style, depth + 1);
}

Text text_of(cmark_node* node) {
  Text text;
  append_inline(text, node, {}, 0);
  return text.trimmed();
}

Table table_of(cmark_node* node) {
  Table table{.columns = static_cast<int>(children_of(cmark_node_first_child(node), 0).size()),
              .header_rows = 1};
  for (cmark_node* row : children_of(node, 0)) {
    for (int column = 0; cmark_node* cell : children_of(row, 0))
      table.cells.push_back({.row = table.rows, .column = column++, .text = text_of(cell)});
    check_table_size(++table.rows, table.columns);
  }
  return table;
}

class BlockReader {
 public:
  explicit BlockReader(Draft& draft) : draft_(draft) {}

  Pieces read(cmark_node* container, int depth) {
    Pieces pieces;
    for (cmark_node* node : children_of(container, depth)) append(pieces, read_block(node, depth + 1));
    return pieces;
  }

 private:
  Pieces read_block(cmark_node* node, int depth) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_LIST) return read_list(node, depth);
    if (type == CMARK_NODE_BLOCK_QUOTE) return read(node, depth);
    Piece piece = draft_.piece(BlockKind::paragraph);
    Block& block = piece.block;
    if (type_of(node) == "table") {
      block.kind = BlockKind::table;
      block.table = table_of(node);
    } else if (type == CMARK_NODE_CODE_BLOCK || type == CMARK_NODE_HTML_BLOCK) {
      block.kind = BlockKind::code;
      block.text.plain = literal_of(node);
      block.text.plain.erase(block.text.plain.find_last_not_of('\n') + 1);
    } else if (type == CMARK_NODE_FOOTNOTE_DEFINITION) {
      Pieces asides;
      block.kind = BlockKind::footnote;
      block.marker = std::to_string(++footnotes_);
      block.text = flatten(read(node, depth), asides);
    } else {
      block.text = text_of(node);
      if (type == CMARK_NODE_HEADING) make_heading(block, cmark_node_get_heading_level(node));
    }
    if (block.text.empty() && block.kind != BlockKind::table) return {};
    return {std::move(piece)};
  }

  Pieces read_list(cmark_node* list, int depth) {
    const bool ordered = cmark_node_get_list_type(list) == CMARK_ORDERED_LIST;
    const char delimiter = cmark_node_get_list_delim(list) == CMARK_PAREN_DELIM ? ')' : '.';
    Pieces pieces;
    ++list_depth_;
    for (long number = cmark_node_get_list_start(list); cmark_node* item : children_of(list, depth)) {
      Pieces content = read(item, depth);
      if (!content.empty() && content[0].block.kind == BlockKind::paragraph) {
        content[0].block.kind = BlockKind::list_item;
        content[0].block.marker = ordered ? fmt::format("{}{}", number, delimiter) : "•";
        content[0].block.level = list_depth_;
      }
      append(pieces, std::move(content));
      ++number;
    }
    --list_depth_;
    return pieces;
  }

  Draft& draft_;
  int list_depth_ = 0;
  int footnotes_ = 0;  // The parser numbers them in the order of their references, and puts them last.
};

// Settings between lines of dashes at the very top, which would otherwise read as a rule and a heading.
std::string_view take_front_matter(std::string_view& text) {
  constexpr std::string_view kOpening = "---\n", kClosing = "\n---\n";
  const std::size_t end = text.find(kClosing, kOpening.size());
  if (!text.starts_with(kOpening) || end == text.npos) return {};
  const std::string_view matter = text.substr(kOpening.size(), end - kOpening.size());
  if (!matter.substr(0, matter.find('\n')).contains(':')) return {};
  text.remove_prefix(end + kClosing.size());
  return matter;
}

}  // namespace

bool looks_like_markdown(std::string_view text) {
  const auto has_line = [&](std::string_view start) {
    return text.starts_with(start) || text.contains('\n' + std::string(start));
  };
  return text.starts_with("# ") || has_line("## ") || has_line("```");
}

void read_markdown(std::string_view text, Draft& draft) {
  const std::string cleaned = clean(text);
  text = cleaned;
  if (const std::string_view matter = take_front_matter(text); !matter.empty())
    draft.add(draft.piece(BlockKind::code, {std::string(matter)}));
  draft.add(BlockReader(draft).read(parse(text).get(), 0));
}

}  // namespace bifolio::office
