#include "office/word/revisions.h"

#include <utility>

#include <fmt/format.h>

namespace bifolio::office {

Revisions::Kind Revisions::kind_of(Node mark) {
  const std::string_view name = mark.name();
  if (name == "ins" || name == "cellIns") return Kind::insertion;
  if (name == "del" || name == "cellDel") return Kind::deletion;
  if (name == "moveFrom") return Kind::move_from;
  return name == "moveTo" ? Kind::move_to : Kind::none;
}

Revisions::Kind Revisions::marked_in(Node properties, Kind otherwise) {
  for (const Node mark : properties.children())
    if (const Kind kind = kind_of(mark); kind != Kind::none) otherwise = kind;
  return otherwise;
}

void Revisions::count_in(Node story) {
  last_ = Kind::none;
  visit(story, Kind::none);
}

// A change is marked around its runs, but in the properties of a row, a cell or a paragraph's end, and inside
// the runs of an equation.
void Revisions::visit(Node node, Kind kind) {
  const std::string_view name = node.name();
  if (name.ends_with("PrChange")) {
    ++counts_[Kind::formatting];
    return;
  }
  if (const Kind own = kind_of(node); own != Kind::none) kind = own;
  if (name == "tr") kind = marked_in(node["trPr"], kind);
  if (name == "tc") kind = marked_in(node["tcPr"], kind);
  if (name == "r") pass(kind = marked_in(node, kind));
  for (const Node child : node.children()) visit(child, kind);
  if (name == "p") pass(marked_in(node["pPr"]["rPr"], kind));
}

void Revisions::pass(Kind kind) {
  if (std::exchange(last_, kind) != kind && kind != Kind::none) ++counts_[kind];
}

std::optional<Notice> Revisions::notice() const {
  if (counts_.empty()) return {};
  return Notice{
      Notice::Kind::info,
      fmt::format("The document has tracked changes, and is read as if they were accepted (insertions: "
                  "{}, deletions: {}, moves: {}, changes of formatting: {}).",
                  count(Kind::insertion), count(Kind::deletion), count(Kind::move_to),
                  count(Kind::formatting))};
}

}  // namespace bifolio::office
