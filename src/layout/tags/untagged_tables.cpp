#include "layout/tags/untagged_tables.h"

#include <algorithm>
#include <ranges>

#include "layout/tables/tables.h"

namespace bifolio::layout {
namespace {

constexpr float kCellGap = 1.2F;  // Ems: wider than any space.
constexpr int kFewestGaps = 3;

bool is_paragraph(const Claim& claim) {
  return claim.block.kind == BlockKind::paragraph && claim.block.type.aside == Aside::none;
}

// The quick test, which nearly every page of prose fails.
bool has_cell_gaps(const PageContent& page, RunIds runs) {
  const auto are_cells = [&](int a, int b) {
    const Run &left = page.runs[a], &right = page.runs[b];
    return y_overlap(left.box, right.box) > 0 && right.box.left - left.box.right > kCellGap * left.size;
  };
  return std::ranges::count(runs | std::views::pairwise_transform(are_cells), true) >= kFewestGaps;
}

// Cells that were written column by column show only in lines that their letters do not fill.
bool has_spread_lines(const Claim& claim) {
  constexpr float kWidestLetter = 0.8F;  // Ems, on average.
  const auto is_spread = [&](const Line& line) {
    return line.box.width() > (kWidestLetter * (line.end - line.begin) + kCellGap) * claim.block.type.size;
  };
  return is_paragraph(claim) && std::ranges::count_if(claim.block.lines, is_spread) >= kFewestGaps;
}

}  // namespace

void find_untagged_tables(const PageContent& page, std::vector<Claim>& tagged, Trace trace) {
  std::vector<int> runs;
  for (const Claim& claim : tagged | std::views::filter(is_paragraph)) runs.append_range(claim.runs);
  std::erase_if(runs, [&](int id) { return page.runs[id].direction != Direction::right; });
  if (!has_cell_gaps(page, runs) && std::ranges::none_of(tagged, has_spread_lines)) return;
  std::ranges::sort(runs);
  for (Claim& table : find_tables({page, std::move(runs), {}, trace})) {
    std::ranges::sort(table.runs);
    const auto is_taken = [&](int id) { return std::ranges::binary_search(table.runs, id); };
    const auto is_touched = [&](const Claim& claim) { return std::ranges::any_of(claim.runs, is_taken); };
    const auto is_split = [&](const Claim& claim) {
      return is_touched(claim) && !std::ranges::all_of(claim.runs, is_taken);
    };
    const auto lies_within = [&](const Claim& claim) {
      return !is_touched(claim) && !claim.block.text.empty() &&
             table.block.box.contains(claim.block.box.center());
    };
    if (std::ranges::any_of(tagged,
                            [&](const Claim& claim) { return is_split(claim) || lies_within(claim); })) {
      trace.reject(table.block.box, "not_table.tags_disagree");
      continue;
    }
    const auto place = std::ranges::find_if(tagged, is_touched) - tagged.begin();
    std::erase_if(tagged, is_touched);
    tagged.insert(tagged.begin() + place, std::move(table));
  }
}

}  // namespace bifolio::layout
