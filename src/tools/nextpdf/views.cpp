#include "tools/nextpdf/views.h"

#include <algorithm>

#include "input/digest.h"
#include "model/unicode.h"
#include "query/tokens.h"
#include "tools/printed.h"

namespace bifolio::tools::nextpdf {
namespace {

constexpr int kBoxDecimals = 5;  // A hundredth of a point on an A4 page.
constexpr int kConfidenceDecimals = 3;
constexpr int kContentHashDigits = 16;
constexpr int kDeepestHeading = 6;

Json text_or_null(const Node& node) { return node.text.empty() ? Json() : Json(node.text); }

Json confidence_of(const Node& node) {
  return rounded(std::clamp(node.confidence, 0.0, 1.0), kConfidenceDecimals);
}

// In fractions of the page. Clients reject a whole response for one value outside 0 to 1.
Json bbox_of(const Node& node) {
  Box box = {0, 0, 1, 1};
  if (node.page && node.box != Box{}) {
    box = Transform{.a = 1 / node.page->width, .d = 1 / node.page->height}(node.box);
  }
  const auto fraction = [](double value) { return rounded(std::clamp(value, 0.0, 1.0), kBoxDecimals); };
  const double x = fraction(box.left), y = fraction(box.top);
  Json bbox = roomy_object(4);
  bbox["x"] = x;
  bbox["y"] = y;
  bbox["width"] = fraction(fraction(box.right) - x);
  bbox["height"] = fraction(fraction(box.bottom) - y);
  return bbox;
}

Json attributes_of(const Node& node) {
  Json attributes = Json::object();
  if (!node.block || node.type == "table_row") return attributes;
  const Block& block = *node.block;
  if (node.type == "table_cell") {
    if (node.row < block.table.header_rows) attributes["header"] = true;
    if (node.row_span > 1) attributes["row_span"] = node.row_span;
    if (node.column_span > 1) attributes["col_span"] = node.column_span;
    return attributes;
  }
  if (block.kind == BlockKind::heading) attributes["level"] = std::clamp(block.level, 1, kDeepestHeading);
  if (name_of(block.kind) != node.type) attributes["role"] = name_of(block.kind);
  if (!block.description.empty()) attributes["description"] = block.description;
  if (block.continues != Join::none) attributes["continues"] = true;
  if (block.origin != Origin::tags && block.origin != Origin::office) attributes["heuristic"] = true;
  if (block.origin == Origin::ocr) attributes["ocr"] = true;
  return attributes;
}

// The keys that a whole node and a shallow one share.
Json fields_of(const Ast& ast, const Node& node) {
  Json fields = roomy_object(9);
  fields["id"] = ast.id_of(node);
  fields["type"] = node.type;
  fields["page_index"] = node.page_index();
  fields["bbox"] = bbox_of(node);
  fields["text_content"] = text_or_null(node);
  fields["attributes"] = attributes_of(node);
  return fields;
}

Json childless(const Ast& ast, const Node& node) {
  Json fields = fields_of(ast, node);
  fields["children"] = Json::array();
  fields["pdf_object_number"] = nullptr;
  fields["mcid"] = nullptr;
  return fields;
}

// Keeps nodes in reading order for as long as their printed JSON fits, so what is kept is a start of the
// document with no hole in it.
class Pruner {
 public:
  Pruner(const Ast& ast, std::optional<long> budget) : ast_(ast), left_(budget) {}

  Json tree(const Node& node) {
    Json fields = childless(ast_, node);
    fits(fields, 0);
    add_children(fields, node, 1);
    return fields;
  }

  const Node* first_omitted = nullptr;
  long omitted = 0;

 private:
  bool fits(const Json& fields, int depth) {
    if (!left_) return true;
    std::string printed;
    for (const char c : indented(fields)) {
      printed += c;
      if (c == '\n') printed.append(2 + 4 * depth, ' ');
    }
    *left_ -= query::estimate_tokens(printed);
    return *left_ >= 0;
  }

  void add_children(Json& fields, const Node& node, int depth) {
    Json& children = fields["children"];
    for (const Node& child : node.children) {
      if (!first_omitted) {
        Json next = childless(ast_, child);
        if (fits(next, depth)) {
          add_children(next, child, depth + 1);
          children.push_back(std::move(next));
          continue;
        }
        first_omitted = &child;
      }
      walk(child, [&](const Node&, int) { ++omitted; });
    }
    if (const std::size_t missing = node.children.size() - children.size(); missing > 0) {
      fields["attributes"]["omitted_children"] = missing;
    }
  }

  const Ast& ast_;
  std::optional<long> left_;
};

Json anchor_of(const Ast& ast, const Node& node) {
  Json anchor = roomy_object(5);
  anchor["node_id"] = ast.id_of(node);
  anchor["page_index"] = node.page_index();
  anchor["bbox"] = bbox_of(node);
  anchor["confidence"] = confidence_of(node);
  anchor["content_hash"] =
      node.text.empty() ? Json() : Json(input::sha256(node.text).substr(0, kContentHashDigits));
  return anchor;
}

Json cell_of(const Node& node) {
  Json cell = roomy_object(7);
  cell["row"] = node.row;
  cell["col"] = node.column;
  cell["row_span"] = node.row_span;
  cell["col_span"] = node.column_span;
  cell["text"] = text_or_null(node);
  cell["bbox"] = bbox_of(node);
  cell["confidence"] = confidence_of(node);
  return cell;
}

Json table_of(const Ast& ast, const Node& node) {
  Json table = roomy_object(6);
  table["table_node_id"] = ast.id_of(node);
  table["page_index"] = node.page_index();
  table["citation_anchor"] = anchor_of(ast, node);
  table["row_count"] = node.children.size();
  table["col_count"] = node.block->table.columns;
  Json& rows = table["rows"] = Json::array();
  for (const Node& row : node.children) {
    Json& cells = rows.emplace_back(Json::array());
    for (const Node& cell : row.children) cells.push_back(cell_of(cell));
  }
  return table;
}

}  // namespace

Json meta_of(std::span<const Ast> trees) {
  std::string etag;
  long pages = 0;
  for (const Ast& ast : trees) {
    etag += ast.document.sha256.substr(0, kContentHashDigits);
    pages += std::ranges::count_if(ast.document.pages, [](const Page& page) {
      return !has_notice(page, Notice::Kind::pending) && !has_notice(page, Notice::Kind::failed);
    });
  }
  return {{"etag", etag}, {"pages_processed", pages}};
}

Json document_view(std::span<const Ast> trees, const Json& request, const std::stop_token& /*stop*/) {
  // What the keys around the tree cost, those that report the cut included.
  constexpr long kFrameTokens = 200;
  const Ast& ast = trees.front();
  Pruner pruner(ast, request.contains("token_budget")
                         ? std::optional(request["token_budget"].get<long>() - kFrameTokens)
                         : std::nullopt);
  Json body = roomy_object();
  body["schemaVersion"] = "1.0";
  body["sourceHash"] = ast.document.sha256;
  body["pageCount"] = ast.document.page_count;
  body["root"] = pruner.tree(ast.root);
  if (pruner.first_omitted) {
    body["omitted_node_count"] = pruner.omitted;
    state_cut(
        body, pruner.first_omitted->page_index(),
        fmt::format("token_budget left out {} and every node after it. Raise it, or start at a later page.",
                    ast.id_of(*pruner.first_omitted)));
  }
  return body;
}

Json text_view(std::span<const Ast> trees, const Json& request, const std::stop_token& /*stop*/) {
  const Ast& ast = trees.front();
  const bool headings_only = request.value("headings_only", false);
  Json body = roomy_object();
  Json& blocks = body["blocks"] = Json::array();
  walk(ast.root, [&](const Node& node, int depth) {
    if (node.text.empty() || (headings_only && node.type != "heading")) return;
    Json& block = blocks.emplace_back(roomy_object(5));
    block["text"] = node.text;
    block["citation"] = anchor_of(ast, node);
    block["node_type"] = node.type;
    block["chunk_index"] = nullptr;
    block["depth"] = depth;
  });
  return body;
}

Json search_view(std::span<const Ast> trees, const Json& request, const std::stop_token& /*stop*/) {
  const Ast& ast = trees.front();
  const std::string type = request.value("node_type", "");
  const std::string query = lower_case(request.value("text_query", ""));
  const int page_index = request.value("page_index", -1);
  const std::size_t most = request["max_results"];
  std::size_t total = 0;
  Json body = roomy_object();
  Json& nodes = body["nodes"] = Json::array();
  walk(ast.root, [&](const Node& node, int) {
    if ((!type.empty() && node.type != type) || (page_index >= 0 && node.page_index() != page_index)) return;
    if ((!query.empty() && !lower_case(node.text).contains(query)) || ++total > most) return;
    nodes.emplace_back(fields_of(ast, node))["children_count"] = node.children.size();
  });
  body["total_matches"] = total;
  body["truncated"] = total > most;
  body["_meta"] = meta_of(trees);
  return body;
}

Json node_view(std::span<const Ast> trees, const Json& request, const std::stop_token& /*stop*/) {
  const Ast& ast = trees.front();
  const std::string id = request["node_id"];
  const Node* found = nullptr;
  walk(ast.root, [&](const Node& node, int) {
    if (!found && ast.id_of(node) == id) found = &node;
  });
  if (!found) fail(ErrorCode::not_found, "this document has no node {:.80}", id);
  Json body = roomy_object();
  body["node"] = Pruner(ast, std::nullopt).tree(*found);
  body["_meta"] = meta_of(trees);
  return body;
}

Json tables_view(std::span<const Ast> trees, const Json& /*request*/, const std::stop_token& /*stop*/) {
  Json tables = Json::array();
  walk(trees.front().root, [&](const Node& node, int) {
    if (node.type == "table") tables.push_back(table_of(trees.front(), node));
  });
  Json body = roomy_object();
  body["tables"] = std::move(tables);
  body["table_count"] = body["tables"].size();
  body["_meta"] = meta_of(trees);
  return body;
}

}  // namespace bifolio::tools::nextpdf
