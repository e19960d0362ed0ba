// The page pipeline. Tags, tables, figures and formulas each claim their runs in turn, and what is left is
// prose.
#include "layout/layout.h"

#include <algorithm>
#include <ranges>

#include "layout/compose.h"
#include "layout/document/lone_page.h"
#include "layout/figures/figures.h"
#include "layout/math/math.h"
#include "layout/paragraphs/roles.h"
#include "layout/placing.h"
#include "layout/prose.h"
#include "layout/sideways.h"
#include "layout/tables/tables.h"
#include "layout/tags/tags.h"
#include "layout/turn.h"

namespace bifolio::layout {
namespace {

// Large letters that slant across the page, and that their producer marks as no part of the content.
bool is_watermark(const Run& run) {
  constexpr float kSmallest = 24, kSlantedHeight = 1.5f;  // Points, and ems.
  return run.artifact && run.size >= kSmallest &&
         std::min(run.box.width(), run.box.height()) > kSlantedHeight * run.size;
}

std::vector<int> usable_runs(const PageContent& page) {
  std::vector<int> runs;
  runs.reserve(page.runs.size());
  for (int id = 0; id < std::ssize(page.runs); ++id)
    if (is_usable(page.runs[id])) runs.push_back(id);
  return runs;
}

// The blocks of `runs`, whatever their direction, on a page that is turned to suit most of them.
std::vector<Block> read_geometry(const PageContent& page, std::vector<int> runs,
                                 std::span<const Claim> tagged) {
  std::vector<Claim> claims = find_tables(page, runs);
  remove_claimed(runs, claims);
  std::vector<int> sideways = take_runs(runs, [&](int id) { return is_sideways(page.runs[id]); });
  claims.append_range(find_sideways_tables(page, sideways) | std::views::as_rvalue);

  std::vector<Claim> figures = find_figures(page, runs, claims);
  std::erase_if(figures, [&](const Claim& figure) {
    return std::ranges::any_of(tagged, [&](const Claim& claim) {
      return claim.block.kind != BlockKind::paragraph &&
             share_inside(figure.block.box, claim.block.box) > 0.5f;
    });
  });
  remove_claimed(runs, figures);
  absorb_sideways(page, sideways, figures);
  claims.append_range(figures | std::views::as_rvalue);

  std::vector<Claim> formulas = find_formulas(page, runs);
  remove_claimed(runs, formulas);
  claims.append_range(formulas | std::views::as_rvalue);

  std::vector<Block> blocks = read_prose(page, runs, std::move(claims));
  follow_regions(blocks, page.regions);
  add_sideways(page, sideways, blocks);
  return blocks;
}

std::vector<Block> read_upright(const PageContent& content, std::vector<int> runs) {
  std::vector<Claim> tagged = read_tags(content, runs);
  rewrite_tagged_formulas(content, runs, tagged);
  remove_claimed(runs, tagged);
  const std::vector<int> watermark = take_runs(runs, [&](int id) { return is_watermark(content.runs[id]); });
  Page page{.blocks = read_geometry(content, std::move(runs), tagged)};
  if (!content.scanned_lines.empty()) label_lone_page(page, content.frame, true);

  std::vector<Block> blocks;
  blocks.reserve(tagged.size());
  for (Claim& claim : tagged) blocks.push_back(std::move(claim.block));
  measure_spaces(blocks, content.frame);
  insert_by_position(blocks, std::move(page.blocks));
  if (!watermark.empty()) {
    blocks.push_back(compose(content, watermark));
    blocks.back().kind = BlockKind::header;
  }
  return blocks;
}

Block comment_of(const Annotation& annotation) {
  return {.kind = BlockKind::comment,
          .text = {annotation.text},
          .description = annotation.author,
          .box = annotation.box};
}

}  // namespace

Page lay_out(const PageContent& content) {
  Page page{content.number,        content.width,  content.height, content.label, {},
            content.scanned_lines, content.notices};
  std::vector<int> runs = usable_runs(content);
  const Direction direction = main_direction(content, runs);
  if (direction == Direction::right) {
    page.blocks = read_upright(content, std::move(runs));
  } else {
    const PageContent upright = turned(content, direction);
    page.blocks = read_upright(upright, std::move(runs));
    for (Block& block : page.blocks) move_boxes(block, upright.to_page);
  }
  insert_by_position(
      page.blocks, content.annotations | std::views::transform(comment_of) | std::ranges::to<std::vector>());
  int number = 0;
  for (Block& block : page.blocks) {
    block.number = ++number;
    move_boxes(block, content.to_page);
  }
  return page;
}

}  // namespace bifolio::layout
