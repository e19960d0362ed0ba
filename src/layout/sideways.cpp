#include "layout/sideways.h"

#include <algorithm>

#include "layout/compose.h"
#include "layout/markers.h"
#include "layout/prose.h"
#include "layout/tables/tables.h"
#include "layout/turn.h"

namespace bifolio::layout {
namespace {

constexpr std::size_t kFewestTableRuns = 12;
constexpr float kSideMargin = 0.09f;  // Of the page's width.
constexpr float kAxisTitleReach = 3;  // Ems outside a chart.
constexpr Direction kSideways[] = {Direction::down, Direction::up, Direction::left};

std::vector<int> runs_toward(const PageContent& page, RunIds runs, Direction direction) {
  std::vector<int> found;
  std::ranges::copy_if(runs, std::back_inserter(found),
                       [&](int id) { return page.runs[id].direction == direction; });
  return found;
}

std::vector<int> take_inside(const PageContent& page, std::vector<int>& runs, const Box& box) {
  const auto inside =
      std::ranges::stable_partition(runs, [&](int id) { return !box.contains(page.runs[id].box.center()); });
  std::vector<int> taken(inside.begin(), inside.end());
  runs.erase(inside.begin(), inside.end());
  return taken;
}

bool is_stamp(const Block& block, const Box& frame) {
  const float margin = kSideMargin * frame.width();
  return block.lines.size() <= 2 &&
         (block.box.right < frame.left + margin || block.box.left > frame.right - margin);
}

}  // namespace

void absorb_sideways(const PageContent& page, std::vector<int>& runs, std::span<Claim> claims) {
  for (Claim& claim : claims) {
    if (runs.empty()) return;
    Block& block = claim.block;
    const float reach = block.kind == BlockKind::table ? 0 : kAxisTitleReach * page.runs[runs[0]].size;
    std::vector<int> inside = take_inside(page, runs, block.box.grown(reach, 0));
    if (inside.empty()) continue;
    if (block.kind != BlockKind::table) {
      append_block(block, compose(page, inside), "\n");
      continue;
    }
    for (Cell& cell : block.table.cells)
      if (const std::vector<int> own = take_inside(page, inside, cell.box); !own.empty()) {
        if (!cell.text.empty()) cell.text.append(" ");
        cell.text.append(compose(page, own).text);
      }
    runs.insert(runs.end(), inside.begin(), inside.end());
    std::ranges::sort(runs);
  }
}

std::vector<Claim> find_sideways_tables(const PageContent& page, std::vector<int>& runs) {
  std::vector<Claim> tables;
  for (const Direction direction : kSideways) {
    const std::vector<int> own = runs_toward(page, runs, direction);
    if (own.size() < kFewestTableRuns) continue;
    const PageContent upright = turned(page, direction);
    for (Claim& table : find_tables(upright, own)) {
      move_boxes(table.block, upright.to_page);
      tables.push_back(std::move(table));
    }
  }
  remove_claimed(runs, tables);
  return tables;
}

std::vector<Block> read_sideways(const PageContent& page, RunIds runs) {
  std::vector<Block> blocks;
  for (const Direction direction : kSideways) {
    const std::vector<int> own = runs_toward(page, runs, direction);
    if (own.empty()) continue;
    const PageContent upright = turned(page, direction);
    for (Block& block : read_prose(upright, own, {})) {
      move_boxes(block, upright.to_page);
      if (is_stamp(block, page.frame)) {
        restore_marker(block);
        block.kind = BlockKind::header;
        block.level = 0;
      }
      blocks.push_back(std::move(block));
    }
  }
  return blocks;
}

}  // namespace bifolio::layout
