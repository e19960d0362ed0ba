// The comparison of `compare_documents`, told as NextPDF's list of nodes.
#include <map>
#include <set>
#include <tuple>

#include "model/unicode.h"
#include "query/compare.h"
#include "tools/nextpdf/views.h"
#include "tools/printed.h"

namespace bifolio::tools::nextpdf {
namespace {

using Kind = query::Change::Kind;

constexpr int kWhole = query::Segment::kNone;
constexpr std::size_t kPreviewCharacters = 120;

// Finds the node of a block, of a row of its table, or of a cell.
class Places {
 public:
  explicit Places(const Ast& ast) {
    walk(ast.root, [&](const Node& node, int) {
      const bool is_cell = node.type == "table_cell", is_row = node.type == "table_row";
      nodes_.try_emplace({node.block, is_cell || is_row ? node.row : kWhole, is_cell ? node.column : kWhole},
                         &node);
    });
  }

  const Node* at(const Block* block, int row, int column = kWhole) const {
    const auto found = block ? nodes_.find({block, row, column}) : nodes_.end();
    return found == nodes_.end() ? nullptr : found->second;
  }

  std::vector<const Node*> of(const query::Side& side) const {
    std::vector<const Node*> nodes;
    for (const render::Part& part : side.parts) {
      if (const Node* node = at(part.block, side.row)) nodes.push_back(node);
    }
    return nodes;
  }

  // The blocks or cells that hold the edits; all of the passage where it only moved.
  std::vector<const Node*> touched_by(const query::Change& change) const {
    std::vector<const Node*> nodes;
    for (const query::Edit& edit : change.edits) {
      const query::Wording& was = edit.before;
      if (const Node* node = at(was.part.block, was.row, was.column)) nodes.push_back(node);
    }
    return nodes.empty() ? of(change.before) : nodes;
  }

 private:
  std::map<std::tuple<const Block*, int, int>, const Node*> nodes_;
};

Json preview_of(const Node& node) {
  std::string text = node.text;
  if (node.type == "table_row") {
    for (const Node& cell : node.children)
      text.append(&cell == node.children.data() ? "" : " | ").append(cell.text);
  }
  return text.empty() ? Json() : Json(to_utf8(to_utf32(text).substr(0, kPreviewCharacters)));
}

struct Entries {
  std::string_view type;
  const Ast& ast;
  Json list = Json::array();
  std::set<const Node*> seen;

  void add(const std::vector<const Node*>& nodes) {
    for (const Node* node : nodes) {
      if (!seen.insert(node).second) continue;
      list.push_back({{"type", type},
                      {"node_id", ast.id_of(*node)},
                      {"node_type", node->type},
                      {"page_index", node->page_index()},
                      {"text_preview", preview_of(*node)}});
    }
  }
};

}  // namespace

Json diff_view(std::span<const Ast> trees, const Json& /*request*/, const std::stop_token& stop) {
  const Ast &original = trees[0], &modified = trees[1];
  const Places before(original), after(modified);
  Entries removed{"removed", original}, added{"added", modified}, changed{"changed", original};
  long undecided = 0;
  for (const query::Change& change : query::compare(original.document, modified.document, stop).changes) {
    if (change.kind == Kind::removed) {
      removed.add(before.of(change.before));
    } else if (change.kind == Kind::added) {
      added.add(after.of(change.after));
    } else if (change.kind == Kind::unknown) {
      ++undecided;
    } else {
      changed.add(before.touched_by(change));
    }
  }

  Json body = roomy_object();
  body["original_page_count"] = original.document.page_count;
  body["modified_page_count"] = modified.document.page_count;
  body["summary"] = {{"added_node_count", added.list.size()},
                     {"removed_node_count", removed.list.size()},
                     {"changed_node_count", changed.list.size()}};
  Json& diff = body["diff"] = std::move(removed.list);
  for (const Entries* more : {&added, &changed})
    diff.insert(diff.end(), more->list.begin(), more->list.end());
  body["_meta"] = meta_of(trees);
  if (undecided > 0) {
    add_notice(
        body, "unread",
        fmt::format("{} passages are not listed: their counterparts may be on pages that were not read.",
                    undecided));
  }
  return body;
}

}  // namespace bifolio::tools::nextpdf
