// A document as NextPDF's tree of typed nodes.
//
// An id is ast:{hash}:{page}:{sequence}, and must not depend on which pages were asked for. So the sequence
// starts anew on each page, and every block reserves the same numbers whatever it turns out to be: one for a
// container that it may open (a section, a list), one for itself, and one for each row and position of its
// table.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "render/passage.h"

namespace bifolio::tools::nextpdf {

struct Node {
  std::string_view type;
  const Page* page = nullptr;    // Null for the root.
  const Block* block = nullptr;  // Null for the root, a section and a list.
  long sequence = 0;
  Box box;  // A container's covers what it holds on its first page.
  std::string text;
  int row = 0, column = 0, row_span = 1, column_span = 1;  // Of a table's row or cell.
  double confidence = 1;
  std::vector<Node> children;

  int page_index() const { return page ? page->number - 1 : 0; }
};

// Borrows the document, which must have its hash.
struct Ast {
  explicit Ast(const Document& document);

  std::string id_of(const Node& node) const;

  const Document& document;
  Node root;
};

// Parents before children, in reading order. `visit` gets a node and its depth.
template <class Visit>
void walk(const Node& node, const Visit& visit, int depth = 0) {
  visit(node, depth);
  for (const Node& child : node.children) walk(child, visit, depth + 1);
}

}  // namespace bifolio::tools::nextpdf
