#include "query/scope.h"

#include <algorithm>

namespace bifolio::query {
namespace {

bool has_link(const Text& text) {
  return std::ranges::any_of(text.spans, [](const StyledSpan& span) { return !span.style.link.empty(); });
}

bool has_links(const Block& block) {
  return has_link(block.text) || std::ranges::any_of(block.table.cells, has_link, &Cell::text);
}

bool has_values(const Block& block) {
  return block.value != 0 ||
         std::ranges::any_of(block.table.cells, [](const Cell& cell) { return cell.value != 0; });
}

bool has_description(const Block& block) { return !block.description.empty(); }

}  // namespace

Scope scope_of(const Document& original, const Document& modified) {
  Scope scope{.same_format = original.format == modified.format};
  const auto covers = [&](std::string_view name, bool (*has)(const Block&)) {
    const auto is_on = [&](const Page& page) { return std::ranges::any_of(page.blocks, has); };
    const bool in_original = std::ranges::any_of(original.pages, is_on),
               in_modified = std::ranges::any_of(modified.pages, is_on);
    if (in_original == in_modified || scope.same_format) return in_original || in_modified;
    scope.left_out.push_back(name);
    return false;
  };
  scope.links = covers("link targets", has_links);
  scope.values = covers("the stored values of cells", has_values);
  scope.descriptions =
      covers("alternative texts, authors of comments and numbers of formulas", has_description);
  return scope;
}

}  // namespace bifolio::query
