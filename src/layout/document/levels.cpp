// Styles are ranked by prominence, and within a style by the depth of the section number. Each rank is one
// level below the rank before it, with three exceptions. A bookmark fixes the level of its style. Numbers of
// one depth share a level, even if one is set a little differently. A style that is used only once, such as a
// subtitle's, takes no level of its own, so that a cover does not use up the six that Markdown has.
#include "layout/document/levels.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <set>

#include "layout/markers.h"
#include "layout/words.h"

namespace bifolio::layout {
namespace {

constexpr float kSameSize = 0.035f;
constexpr float kNearSize = 0.12f;
constexpr int kDeepest = 6;
constexpr std::size_t kLongestAcronym = 6;

bool is_roman(std::string_view text) {
  const std::string_view letters = leading_letters(text);
  return section_depth(text) == 1 && roman_value(letters) > 0 && letters != "C" && letters != "L";
}

// Tags give a level to every other heading.
bool is_tagged_title(const Block& block) {
  return block.kind == BlockKind::heading && block.origin == Origin::tags && block.level == 0;
}

bool is_centred(const Block& block) {
  const Box &line = block.lines.back().box, &column = block.type.column;
  const float em = block.type.size;
  return line.left > column.left + 2 * em && std::abs(line.center().x - column.center().x) < 1.5f * em;
}

// The only heading of a first page that has no running text. It need not be the largest in the book.
const Block* cover_title(Pages sample) {
  if (sample.size() < 2 || sample[0]->number != 1) return nullptr;
  const std::vector<Block>& blocks = sample[0]->blocks;
  if (std::ranges::count(blocks, BlockKind::heading, &Block::kind) != 1 ||
      std::ranges::any_of(blocks, is_running_text))
    return nullptr;
  return &*std::ranges::find(blocks, BlockKind::heading, &Block::kind);
}

}  // namespace

Levels::Levels(Pages sample, bool tagged) : tagged_(tagged), cover_title_(cover_title(sample)) {
  std::vector<const Block*> headings;
  for (const Page* page : sample)
    for (const Block& block : page->blocks)
      if (block.kind == BlockKind::heading && !is_scanned(block)) headings.push_back(&block);
  learn_styles(headings);
  learn_numbering(headings);
  learn_levels(headings);
}

void Levels::learn_styles(std::span<const Block* const> headings) {
  std::vector<float> sizes;
  for (const Block* heading : headings) sizes.push_back(heading->type.size);
  std::ranges::sort(sizes);
  for (const float size : sizes)
    if (sizes_.empty() || size > sizes_.back() * (1 + kSameSize)) sizes_.push_back(size);
  for (const Block* heading : headings)
    looks_.try_emplace({size_group(heading->type.size), look_of(*heading)}, looks_.size());
}

void Levels::learn_numbering(std::span<const Block* const> headings) {
  roman_ = std::ranges::any_of(headings, [](const Block* heading) { return is_roman(heading->text.plain); });
  std::map<Rank, int> counts;
  for (const Block* heading : headings)
    if (const int depth = numbering_depth(heading->text.plain)) {
      const Style style = style_of(*heading);
      const int count = ++counts[{style, depth}];
      Style& usual = numbered_styles_.try_emplace(depth, style).first->second;
      if (count > counts[{usual, depth}]) usual = style;
    }
  for (const auto& [rank, count] : counts)
    depths_.try_emplace(rank.style, rank.depth, 0).first->second.second = rank.depth;
}

void Levels::learn_levels(std::span<const Block* const> headings) {
  struct Use {
    int count = 0, numbered = 0, fixed = 0;
  };
  std::map<Rank, Use> uses;
  for (const Block* heading : headings) {
    Use& use = uses[rank_of(*heading)];
    ++use.count;
    use.numbered += section_depth(heading->text.plain) > 0;

    if (heading->level > 0) use.fixed = use.fixed > 0 ? std::min(use.fixed, heading->level) : heading->level;
  }
  const auto first_fixed = std::ranges::find_if(uses, [](const auto& use) { return use.second.fixed > 0; });
  const bool has_title =
      tagged_ ? std::ranges::any_of(headings, [](const Block* h) { return is_tagged_title(*h); })
              : first_fixed != uses.begin();
  shift_ = has_title && first_fixed != uses.end() && first_fixed->second.fixed == 1;

  int level = 0;
  bool taken = true;  // Whether `level` belongs to the rank before.
  for (const auto& [rank, use] : uses) {
    level = use.fixed > 0 ? use.fixed + shift_ : level + taken;
    taken = use.count > 1 || use.numbered > 0 || use.fixed > 0 || levels_.empty();
    levels_[rank] = level;
  }
}

// "IV." stands above "B.", and any number above "b)", whatever their style.
int Levels::numbering_depth(std::string_view text) const {
  const int depth = section_depth(text);
  const std::string_view letters = leading_letters(text);
  if (depth == 0) return !letters.empty() && !list_marker(text).empty() ? kDeepest : 0;
  return roman_ && depth == 1 && letters.size() == 1 && !is_roman(text) ? 2 : depth;
}

float Levels::size_group(float size) const {
  const auto above = std::ranges::upper_bound(sizes_, size);
  return above != sizes_.begin() && size <= above[-1] * (1 + kSameSize) ? above[-1] : size;
}

Levels::Look Levels::look_of(const Block& heading) const {
  if (heading.lines.empty()) return {};
  const std::string& text = heading.text.plain;
  return {is_all_capitals(text) && letters_of(text).size() > kLongestAcronym, heading.type.italic,
          is_centred(heading), heading.type.color};
}

Levels::Style Levels::style_of(const Block& heading) const {
  const float size = size_group(heading.type.size);
  const auto look = looks_.find({size, look_of(heading)});
  return {-size, !heading.type.bold, look != looks_.end() ? look->second : INT_MAX};
}

Levels::Rank Levels::rank_of(const Block& heading) const {
  if (&heading == cover_title_) return {{-INFINITY}};
  const Style style = style_of(heading);
  if (const int depth = numbering_depth(heading.text.plain)) {
    const auto usual = numbered_styles_.find(depth);
    const bool near = usual != numbered_styles_.end() &&
                      std::abs(usual->second.smallness / style.smallness - 1) < kNearSize;
    return {near ? usual->second : style, depth};
  }
  const auto depths = depths_.find(style);
  if (depths == depths_.end()) return {style};
  // Where one style serves several depths, "References" stands with the highest and the rest are below the
  // lowest.
  const auto [least, greatest] = depths->second;
  return {style, least == greatest || is_stock_title(heading.text.plain) ? least : greatest + 1};
}

// A rank that the sample lacks goes under the others of its style, or else with the next lower style.
int Levels::level_of(const Rank& rank) const {
  if (levels_.empty()) return std::max(rank.depth, 1);
  const auto next = levels_.lower_bound(rank);
  if (next != levels_.end() &&
      (next->first == rank || next == levels_.begin() || std::prev(next)->first.style != rank.style))
    return next->second;
  return std::prev(next)->second + 1;
}

void Levels::settle(Page& page) const {
  for (Block& block : page.blocks)
    if (tagged_ && is_tagged_title(block))
      block.level = 1;
    else if (block.kind == BlockKind::heading && !is_scanned(block))
      block.level = std::min(block.level > 0 ? block.level + shift_ : level_of(rank_of(block)), kDeepest);
}

void settle_scanned_levels(Page& page, float body_size, bool whole_document) {
  constexpr std::array kScales{1.75f, 1.28f, 1.1f};  // The least size of each level, against the body.
  std::vector<Block*> headings;
  std::set<int> used;
  for (Block& block : page.blocks) {
    if (block.kind != BlockKind::heading || !is_scanned(block)) continue;
    const int depth = is_stock_title(block.text.plain) ? 1 : section_depth(block.text.plain);
    const auto by_size =
        std::ranges::count_if(kScales, [&](float scale) { return block.type.size < scale * body_size; });
    block.level = std::min<int>(kDeepest, 1 + (block.level > 0 ? block.level : depth > 0 ? depth : by_size));
    headings.push_back(&block);
    used.insert(block.level);
  }
  if (!whole_document) return;
  for (Block* heading : headings) heading->level = 1 + std::distance(used.begin(), used.find(heading->level));
}

}  // namespace bifolio::layout
