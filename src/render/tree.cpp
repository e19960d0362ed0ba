#include "render/tree.h"

#include <algorithm>

#include "model/limits.h"

namespace bifolio::render {
namespace {

// A block holds the blocks of higher rank that follow it: headings by level, then text, then deeper items.
int rank_of(const Block& block) {
  const int level = std::clamp(block.level, 1, limits::kNesting);
  if (block.kind == BlockKind::heading && block.continues == Join::none) return level;
  return limits::kNesting + (block.kind == BlockKind::list_item ? level : 1);
}

// What a page turn puts between two items does not end their list.
bool interrupts_only(const Block& block) {
  return is_furniture(block.kind) || block.kind == BlockKind::footnote || block.continues != Join::none;
}

}  // namespace

std::vector<Node> tree_of(const Document& document) {
  std::vector<Node> roots;
  std::vector<Node*> open;  // Each is the last child of the one before, so no later push moves it.
  for (const Page& page : document.pages) {
    for (const Block& block : page.blocks) {
      const int rank = rank_of(block);
      while (!interrupts_only(block) && !open.empty() && rank_of(*open.back()->part.block) >= rank)
        open.pop_back();
      Node& node = (open.empty() ? roots : open.back()->children).emplace_back(Part{&page, &block});
      const bool can_hold = block.kind == BlockKind::heading || block.kind == BlockKind::list_item;
      if (can_hold && !interrupts_only(block)) open.push_back(&node);
    }
  }
  return roots;
}

}  // namespace bifolio::render
