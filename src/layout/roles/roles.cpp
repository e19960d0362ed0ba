#include "layout/roles/roles.h"

#include <cmath>

#include "layout/order/arrange.h"
#include "layout/roles/footnotes.h"
#include "layout/roles/lists.h"
#include "layout/words.h"

namespace bifolio::layout {
namespace {

constexpr std::size_t kMostLegends = 8;
constexpr float kCaptionReach = 1.5f;  // Ems from a figure to a caption that has no label.

struct RoleCase {
  std::span<const Block> blocks;  // Those before `at` have their roles.
  std::size_t at = 0;
  float em = 0;
  const Region* region = nullptr;
  bool among_notes = false, numbered_paragraph = false;

  const Block& block = blocks[at];
  const Block* above = at > 0 ? &blocks[at - 1] : nullptr;
  bool small = block.type.size < kSmallType * em;

  bool is_predicted(Region::Kind kind) const { return region && region->kind == kind; }
};

bool is_picture(const Block& block) {
  return block.kind == BlockKind::figure || block.kind == BlockKind::chart;
}

bool has_label(const Block& block) {
  return block.kind == BlockKind::paragraph && opens_caption(block.text.plain);
}

bool carries_on_caption(const RoleCase& it) {
  return it.above && it.above->kind == BlockKind::caption && it.small &&
         it.block.type.space_above < it.em / 3 &&
         std::abs(it.block.type.size / it.above->type.size - 1) < 1 - kSmallType;
}

bool hangs_from_picture(const RoleCase& it) {
  const Block& block = it.block;
  return it.above && is_picture(*it.above) && block.marker.empty() && block.origin != Origin::ocr &&
         (it.small || block.type.italic) && block.type.space_above < kCaptionReach * it.em &&
         it.above->box.grown(it.em, INFINITY).contains(block.box);
}

// The legends and the titles of a figure's parts stand between it and its caption.
bool is_legend(const RoleCase& it) {
  std::size_t first = it.at;
  while (first > 0 && it.blocks[first - 1].kind == BlockKind::caption &&
         !opens_caption(it.blocks[first - 1].text.plain))
    --first;
  if (first == 0 || !is_picture(it.blocks[first - 1])) return false;
  for (std::size_t i = it.at; i + 1 < it.blocks.size() && i < first + kMostLegends; ++i) {
    const Block &block = it.blocks[i], &below = it.blocks[i + 1];
    const bool slight =
        block.type.size < kSmallType * it.em || (block.lines.size() <= 2 && !ends_sentence(block.text.plain));
    if (block.kind != BlockKind::paragraph || block.box.top >= below.box.bottom || !slight) return false;
    if (has_label(below)) return true;
  }
  return false;
}

constexpr Rule<RoleCase, BlockKind> kRules[] = {
    {"heading.predicted", BlockKind::heading,
     [](auto& it) { return it.is_predicted(Region::Kind::title) || it.is_predicted(Region::Kind::heading); }},
    {"caption.label", BlockKind::caption, [](auto& it) { return has_label(it.block); }},
    {"caption.predicted", BlockKind::caption,
     [](auto& it) { return it.is_predicted(Region::Kind::caption); }},
    {"caption.carried_on", BlockKind::caption, carries_on_caption},
    {"caption.under_picture", BlockKind::caption, hangs_from_picture},
    {"caption.legend", BlockKind::caption, is_legend},
    {"footnote.foot_of_column", BlockKind::footnote, [](auto& it) { return it.among_notes; }},
    {"footnote.predicted", BlockKind::footnote,
     [](auto& it) { return it.is_predicted(Region::Kind::footnote); }},
    {"not_list_item.no_hang", BlockKind::paragraph, [](auto& it) { return it.numbered_paragraph; }},
    {"list_item.marker", BlockKind::list_item, [](auto& it) { return !it.block.marker.empty(); }},
};

}  // namespace

void assign_roles(const PageAnalysis& analysis, std::span<Block> blocks) {
  const std::vector<bool> notes = find_footnotes(analysis, blocks),
                          numbered = find_numbered_paragraphs(blocks);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    Block& block = blocks[i];
    if (block.kind != BlockKind::paragraph && !notes[i]) continue;
    const RoleCase it{blocks, i, analysis.em, region_of(block, analysis.page.regions), notes[i], numbered[i]};
    using enum Region::Kind;
    if (it.is_predicted(header) || it.is_predicted(footer) || it.is_predicted(page_number))
      block.type.aside = Aside::artifact;
    const auto* rule = decide(kRules, it);
    if (!rule) continue;
    block.kind = rule->verdict;
    analysis.trace.note(block, rule->name);
    if (block.kind == BlockKind::footnote && block.marker.empty()) block.marker = note_mark_of(block);
  }
  nest_lists(blocks, analysis.right_to_left);
}

}  // namespace bifolio::layout
