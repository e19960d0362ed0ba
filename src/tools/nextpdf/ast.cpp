#include "tools/nextpdf/ast.h"

#include <algorithm>
#include <span>
#include <unordered_map>

#include <fmt/format.h>

#include "render/grid.h"
#include "render/tree.h"
#include "render/unstyled.h"
#include "tools/printed.h"

namespace bifolio::tools::nextpdf {
namespace {

using Sequences = std::unordered_map<const Block*, long>;

std::string_view type_of(BlockKind kind) {
  switch (kind) {
    case BlockKind::heading:
    case BlockKind::list_item:
    case BlockKind::table:
    case BlockKind::code:
      return name_of(kind);
    case BlockKind::figure:
    case BlockKind::chart:
    case BlockKind::seal:
      return "figure";
    case BlockKind::comment:
      return "annotation";
    default:
      return is_furniture(kind) ? "artifact" : "paragraph";
  }
}

// How far the structure can be trusted: the author stated it, Bifolio inferred it, or a model guessed it.
double trust_in(Origin origin) {
  constexpr double kInferred = 0.9, kGuessed = 0.5;
  if (origin == Origin::tags || origin == Origin::office) return 1;
  return origin == Origin::estimated ? kGuessed : kInferred;
}

// The first of the numbers that each block reserves. Blocks that OCR adds have the last numbers of a page, so
// the others keep their ids when OCR is not at hand.
Sequences reserve_sequences(const Document& document) {
  Sequences sequences;
  for (const Page& page : document.pages) {
    std::vector<const Block*> blocks;
    blocks.reserve(page.blocks.size());
    for (const Block& block : page.blocks) blocks.push_back(&block);
    std::ranges::sort(blocks, {}, &Block::number);
    long next = 1;
    for (const Block* block : blocks) {
      sequences[block] = next;
      next += 2 + block->table.rows * (block->table.columns + 1L);
    }
  }
  return sequences;
}

void enclose_children(Node& node) {
  for (const Node& child : node.children) {
    if (child.page == node.page) node.box = unite(node.box, child.box);
  }
}

// Where an empty position lies, from the filled cells of its row and its column.
class CellPlaces {
 public:
  explicit CellPlaces(const Block& block)
      : whole_(block.box), rows_(block.table.rows), columns_(block.table.columns) {
    for (const Cell& cell : block.table.cells) {
      if (cell.row_span == 1 && cell.row < rows_.size()) rows_[cell.row] = unite(rows_[cell.row], cell.box);
      if (cell.column_span == 1 && cell.column < columns_.size()) {
        columns_[cell.column] = unite(columns_[cell.column], cell.box);
      }
    }
  }

  Box at(int row, int column) const {
    const Box& across = columns_[column].empty() ? whole_ : columns_[column];
    const Box& down = rows_[row].empty() ? whole_ : rows_[row];
    return {across.left, down.top, across.right, down.bottom};
  }

 private:
  Box whole_;
  std::vector<Box> rows_, columns_;
};

// Every position of the grid belongs to exactly one cell: a merged cell comes once, and an empty one too.
std::vector<Node> rows_of(const render::Part& part, long sequence) {
  const Table& table = part.block->table;
  const CellPlaces places(*part.block);
  const double trust = trust_in(part.block->origin);
  std::vector<int> free_from(table.columns);
  std::vector<Node> rows;
  for (const render::Row& source : render::grid_of(table).rows) {
    const long first = sequence + source.index * (table.columns + 1L);
    Node row{
        .type = "table_row", .page = part.page, .block = part.block, .sequence = first, .row = source.index};
    auto next = source.cells.begin();
    for (int column = 0; column < table.columns; ++column) {
      const Cell* cell = nullptr;
      while (next != source.cells.end() && next->column <= column) cell = &*next++;
      if (!cell && free_from[column] > source.index) continue;

      Node node{"table_cell", part.page, part.block, first + 1 + column, places.at(source.index, column)};
      node.row = source.index;
      node.column = column;
      node.confidence = trust * (cell ? cell->confidence : part.block->confidence);
      if (cell) {
        if (!cell->box.empty()) node.box = cell->box;
        node.text = render::unstyled(cell->text);
        node.row_span = std::clamp(cell->row_span, 1, table.rows - source.index);
        node.column_span = std::clamp(cell->column_span, 1, table.columns - column);
        std::fill_n(free_from.begin() + column, node.column_span, source.index + node.row_span);
      }
      row.children.push_back(std::move(node));
    }
    enclose_children(row);
    if (row.box.empty()) row.box = places.at(source.index, 0);
    rows.push_back(std::move(row));
  }
  return rows;
}

Node node_of(const render::Part& part, long sequence) {
  const Block& block = *part.block;
  Node node{type_of(block.kind), part.page, &block, sequence + 1, block.box, marked_text(block)};
  node.confidence = trust_in(block.origin) * block.confidence;
  if (!render::has_table(block)) return node;
  if (block.kind == BlockKind::table) {
    node.children = rows_of(part, sequence + 2);
  } else {
    Node data{"table", part.page, &block, sequence, block.box};
    data.confidence = node.confidence;
    data.children = rows_of(part, sequence + 2);
    node.children.push_back(std::move(data));
  }
  return node;
}

void append_nodes(std::vector<Node>& siblings, std::span<const render::Node> sources,
                  const Sequences& sequences) {
  for (const auto& [part, children] : sources) {
    const long sequence = sequences.at(part.block);
    Node node = node_of(part, sequence);
    if (part.block->kind == BlockKind::heading) {
      Node section{.type = "section", .page = part.page, .sequence = sequence};
      section.children.push_back(std::move(node));
      append_nodes(section.children, children, sequences);
      enclose_children(section);
      siblings.push_back(std::move(section));
      continue;
    }
    append_nodes(node.children, children, sequences);
    if (part.block->kind != BlockKind::list_item) {
      siblings.push_back(std::move(node));
      continue;
    }
    if (siblings.empty() || siblings.back().type != "list" || siblings.back().page != part.page) {
      siblings.push_back({.type = "list", .page = part.page, .sequence = sequence});
    }
    Node& list = siblings.back();
    walk(node, [&](const Node& item, int) {
      if (item.page == list.page) list.box = unite(list.box, item.box);
    });
    list.children.push_back(std::move(node));
  }
}

}  // namespace

Ast::Ast(const Document& document) : document(document), root{.type = "document"} {
  append_nodes(root.children, render::tree_of(document), reserve_sequences(document));
}

std::string Ast::id_of(const Node& node) const {
  return fmt::format("ast:{:.6}:{}:{}", document.sha256, node.page_index(), node.sequence);
}

}  // namespace bifolio::tools::nextpdf
