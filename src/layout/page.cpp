// The page pass. Tags have the first word. The rest is analysed once; tables, figures and formulas are
// settled; what is left flows in columns and paragraphs; those get their roles; and all is put in reading
// order.
#include "layout/page.h"

#include <algorithm>
#include <ranges>

#include "layout/compose.h"
#include "layout/doubts.h"
#include "layout/flow.h"
#include "layout/math/math.h"
#include "layout/math/scanned/formulas.h"
#include "layout/order/gutter_numbers.h"
#include "layout/resolve.h"
#include "layout/roles/roles.h"
#include "layout/sideways.h"
#include "layout/tags/tags.h"
#include "layout/tags/untagged_tables.h"
#include "layout/turn.h"
#include "layout/watermark.h"

namespace bifolio::layout {
namespace {

std::vector<int> usable_runs(const PageContent& page) {
  std::vector<int> runs;
  runs.reserve(page.runs.size());
  for (int id = 0; id < std::ssize(page.runs); ++id)
    if (is_usable(page.runs[id])) runs.push_back(id);
  return runs;
}

Block comment_of(const Annotation& annotation) {
  return {.kind = BlockKind::comment,
          .text = {annotation.text},
          .description = annotation.author,
          .box = annotation.box};
}

// The page is turned to suit most of its runs.
std::vector<Block> read_upright(const PageContent& page, std::vector<int> runs, Caption outer_caption,
                                Trace trace) {
  const std::vector<int> watermark = take_watermark(page, runs);
  std::vector<Claim> tagged = read_tags(page, runs);
  rewrite_tagged_formulas(page, runs, tagged);
  find_untagged_tables(page, tagged, trace);
  remove_claimed(runs, tagged);
  const std::vector<int> line_numbers = take_gutter_numbers(page, runs);
  std::vector<int> sideways = take_runs(runs, [&](int id) { return is_sideways(page.runs[id]); });

  PageAnalysis analysis(page, std::move(runs), tagged, trace);
  PageParts parts = read_flowing_text(analysis, resolve(analysis, sideways, outer_caption));
  assign_roles(analysis, parts.flowing);

  parts.apart.append_range(read_sideways(page, sideways, trace) | std::views::as_rvalue);
  if (!watermark.empty()) parts.apart.push_back(compose_aside(page, watermark, Aside::watermark));
  if (!line_numbers.empty()) parts.apart.push_back(compose_aside(page, line_numbers, Aside::numbering));
  for (Claim& claim : tagged) trace.note(parts.tagged.emplace_back(std::move(claim.block)), "tagged");
  measure_spaces(parts.tagged, page.frame);
  parts.comments.append_range(page.annotations | std::views::transform(comment_of));
  return arrange(std::move(parts), page.regions, trace);
}

Page lay_out_runs(const PageContent& content, Explain explain, Caption outer_caption) {
  Page page{content.number,        content.width,   content.height,         content.label, {},
            content.scanned_lines, content.notices, explain == Explain::yes};
  const Trace trace = Trace(page).within(content.to_page);
  std::vector<int> runs = usable_runs(content);
  const Direction direction = main_direction(content, runs);
  if (direction == Direction::right) {
    page.blocks = read_upright(content, std::move(runs), outer_caption, trace);
  } else {
    const PageContent upright = turned(content, direction);
    page.blocks = read_upright(upright, std::move(runs), outer_caption, trace.within(upright.to_page));
    for (Block& block : page.blocks) move_boxes(block, upright.to_page);
  }
  int number = 0;
  for (Block& block : page.blocks) {
    block.number = ++number;
    block.type.sheet = content.frame;
    block.type.place = block.box;
    move_boxes(block, content.to_page);
  }
  return page;
}

}  // namespace

Page lay_out_page(const PageContent& content, Explain explain, Caption outer_caption) {
  if (!has_scanned_symbols(content)) return lay_out_runs(content, explain, outer_caption);
  PageContent settled = content;
  const std::vector<ScannedFormula> formulas = settle_scanned_formulas(settled);
  Page page = lay_out_runs(settled, explain, outer_caption);
  for (Block& block : page.blocks)
    for (const ScannedFormula& formula : formulas)
      if (block.type.place.contains(formula.box.center()))
        block.confidence = std::min(block.confidence, formula.confidence);
  return page;
}

Page lay_out(const PageContent& content, Explain explain) {
  Page page = lay_out_page(content, explain, Caption::none);
  add_doubts(page);
  return page;
}

}  // namespace bifolio::layout
