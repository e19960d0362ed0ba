#include "layout/sideways.h"

#include <algorithm>

#include "layout/compose.h"
#include "layout/flow.h"
#include "layout/roles/roles.h"
#include "layout/tables/tables.h"
#include "layout/turn.h"
#include "layout/words.h"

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

bool is_stamp(const Block& block, const Box& frame) {
  const float margin = kSideMargin * frame.width();
  // A number that is stamped on a scan is what the paper is filed by.
  if (block.origin == Origin::ocr && 4 * letters_of(block.text.plain).size() < block.text.plain.size())
    return false;
  return block.lines.size() <= 2 &&
         (block.box.right < frame.left + margin || block.box.left > frame.right - margin);
}

}  // namespace

bool is_sideways(const Run& run) {
  return run.direction != Direction::right && (run.direction != Direction::left || run.text.size() > 1);
}

void absorb_sideways(const PageContent& page, std::vector<int>& runs, Block& figure) {
  if (figure.kind == BlockKind::figure && figure.text.empty()) return;  // A picture has no axes.
  const std::vector<int> inside = take_runs(runs, [&](int id) {
    const Run& run = page.runs[id];
    return figure.box.grown(kAxisTitleReach * run.size, 0).contains(run.box.center());
  });
  if (!inside.empty()) append_block(figure, compose(page, inside), "\n");
}

std::vector<Claim> find_sideways_tables(const PageContent& page, std::vector<int>& runs, Trace trace) {
  std::vector<Claim> tables;
  for (const Direction direction : kSideways) {
    std::vector<int> own = runs_toward(page, runs, direction);
    if (own.size() < kFewestTableRuns) continue;
    const PageContent upright = turned(page, direction);
    for (Claim& table : find_tables({upright, std::move(own), {}, trace.within(upright.to_page)})) {
      move_boxes(table.block, upright.to_page);
      tables.push_back(std::move(table));
    }
  }
  remove_claimed(runs, tables);
  return tables;
}

std::vector<Block> read_sideways(const PageContent& page, RunIds runs, Trace trace) {
  std::vector<Block> blocks;
  for (const Direction direction : kSideways) {
    std::vector<int> own = runs_toward(page, runs, direction);
    if (own.empty()) continue;
    const PageContent upright = turned(page, direction);
    PageAnalysis analysis(upright, std::move(own), {}, trace.within(upright.to_page));
    PageParts parts = read_flowing_text(analysis, {});
    assign_roles(analysis, parts.flowing);
    for (Block& block : arrange(std::move(parts), {}, analysis.trace)) {
      move_boxes(block, upright.to_page);
      if (is_stamp(block, page.frame)) block.type.aside = Aside::edge;
      blocks.push_back(std::move(block));
    }
  }
  return blocks;
}

}  // namespace bifolio::layout
