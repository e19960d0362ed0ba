// Styles are ranked by prominence, and within a style by the depth of the section number. Each rank is one
// level below the rank before it, with three exceptions. A bookmark fixes the level of its style. Numbers of
// one depth share a level, however they are set. A style that is used only once, such as a subtitle's, takes
// no level of its own, so that a cover does not use up the six that Markdown has.
#include "layout/document/levels.h"

#include <algorithm>
#include <cmath>

#include "layout/markers.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kSameSize[] = {0.035f, 0.18f};  // For a text layer and for a scan.
constexpr int kDeepest = 6;

// "IV." stands above "B.", and that above "2)", whatever their style.
int numbering_depth(std::string_view text) {
  const int depth = section_depth(text);
  const std::string_view letters = leading_letters(text);
  return depth == 1 && letters.size() == 1 && !std::string_view("IVX").contains(letters[0]) ? 2 : depth;
}

}  // namespace

Levels::Levels(Pages sample, bool scanned) : scanned_(scanned) {
  std::vector<const Block*> headings;
  for (const Page* page : sample)
    for (const Block& block : page->blocks)
      if (block.kind == BlockKind::heading && is_scanned(block) == scanned) {
        headings.push_back(&block);
        sizes_.push_back(block.type.size);
      }
  std::ranges::sort(sizes_);
  std::size_t groups = 0;
  for (const float size : sizes_)
    if (groups == 0 || size > sizes_[groups - 1] * (1 + kSameSize[scanned])) sizes_[groups++] = size;
  sizes_.resize(groups);

  for (const Block* heading : headings)
    if (const int depth = numbering_depth(heading->text.plain)) {
      int& least = least_depth_.try_emplace(style_of(*heading), depth).first->second;
      least = std::min(least, depth);
    }

  struct Use {
    int count = 0, numbered = 0, fixed = 0;
    bool tagged = false;
  };
  std::map<Rank, Use> uses;
  for (const Block* heading : headings) {
    Use& use = uses[rank_of(*heading)];
    ++use.count;
    use.numbered += section_depth(heading->text.plain) > 0;
    use.tagged |= heading->origin == Origin::tags;
    if (heading->level > 0) use.fixed = use.fixed ? std::min(use.fixed, heading->level) : heading->level;
  }
  const auto first_fixed = std::ranges::find_if(uses, [](const auto& use) { return use.second.fixed > 0; });
  shift_ = first_fixed != uses.end() && first_fixed != uses.begin() && first_fixed->second.fixed == 1 &&
           !first_fixed->second.tagged;

  int level = 0;
  bool taken = true;  // Whether `level` belongs to the rank before.
  for (const auto& [rank, use] : uses) {
    level = use.fixed > 0 ? use.fixed + shift_ : level + taken;
    taken = use.count > 1 || use.numbered > 0 || use.fixed > 0 || levels_.empty();
    levels_[rank] = level;
  }
}

Levels::Style Levels::style_of(const Block& heading) const {
  const Typography& type = heading.type;
  const auto above = std::ranges::upper_bound(sizes_, type.size);
  const bool grouped = above != sizes_.begin() && type.size <= above[-1] * (1 + kSameSize[scanned_]);
  const bool capitals = is_all_capitals(heading.text.plain) && letters_of(heading.text.plain).size() > 6;
  if (scanned_) return {-(grouped ? above[-1] : type.size)};
  return {-(grouped ? above[-1] : type.size), !type.bold, !capitals, type.italic};
}

Levels::Rank Levels::rank_of(const Block& heading) const {
  const Style style = style_of(heading);
  const int depth = numbering_depth(heading.text.plain);
  const auto least = least_depth_.find(style);
  return {style, depth > 0 || least == least_depth_.end() ? depth : least->second};
}

void Levels::settle(Page& page) const {
  for (Block& block : page.blocks) {
    if (block.kind != BlockKind::heading || is_scanned(block) != scanned_ || block.origin == Origin::tags)
      continue;
    if (block.level > 0) {
      block.level += shift_;
    } else {
      const Rank rank = rank_of(block);
      const auto next = levels_.lower_bound(rank);
      if (next != levels_.end() &&
          (next->first == rank || next == levels_.begin() || std::prev(next)->first.style != rank.style))
        block.level = next->second;
      else
        block.level = levels_.empty() ? std::max(rank.depth, 1) : std::prev(next)->second + 1;
    }
    block.level = std::min(block.level, kDeepest);
  }
}

}  // namespace bifolio::layout
