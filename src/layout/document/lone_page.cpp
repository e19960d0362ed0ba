#include "layout/document/lone_page.h"

#include <algorithm>

#include "layout/by_origin.h"
#include "layout/document/margin_rows.h"
#include "layout/document/page_numbers.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kOuterMargin = 0.085f;  // Of the page's height. Running text seldom comes this close.
constexpr float kTallestPaper = 1.7f;   // Against its width. Anything taller is a till roll or a screenshot.
constexpr ByOrigin kFewestProseLines{5, 8};  // A receipt or a slide has fewer, and no margins to speak of.

// Small type, or a phrase that is neither a sentence nor a title.
bool is_slight(const Block& block, float em, Edge edge) {
  if (block.type.size > kLargerType * em || !block.marker.empty() || block.lines.size() > 2) return false;
  return block.type.size < kSmallerType * em ||
         (!ends_sentence(block.text.plain) && !(edge == Edge::top && block.type.bold));
}

// Books and proceedings set their heads well inside the page: a small title, with the number at one end.
bool is_numbered_head(const Block& block, float em) {
  const auto [first, last] = outer_numbers(block.text.plain);
  return first.empty() != last.empty() && block.lines.size() == 1 && block.type.size < em &&
         !block.type.bold && block.kind == BlockKind::paragraph && !ends_sentence(block.text.plain) &&
         !has_leader(block.text.plain);
}

// Left, centre and right: the foot that word processors offer.
bool has_three_parts(const Page& page, const MarginRow& row, const Box& frame) {
  const auto is_part = [&](int i) { return page.blocks[i].lines.size() == 1 && !page.blocks[i].type.bold; };
  return row.blocks.size() == 3 && std::ranges::all_of(row.blocks, is_part) &&
         std::ranges::any_of(row.blocks, [&](int i) { return is_centred_on(page.blocks[i], frame); });
}

bool has_margins(const Page& page, bool scanned) {
  std::size_t lines = 0;
  for (const Block& block : page.blocks)
    lines += (block.lines.size() > 1 ? block.lines.size() : 0) + (scanned ? 0 : block.table.rows);
  return lines >= kFewestProseLines(scanned);
}

}  // namespace

void label_lone_page(Page& page, const Box& frame, bool scanned) {
  if (frame.height() > kTallestPaper * frame.width()) return;
  const float em = body_of(page, scanned).type.size;
  const bool typeset = has_margins(page, scanned);
  for (const Edge edge : {Edge::top, Edge::bottom}) {
    const std::vector<MarginRow> rows = margin_rows(page, frame, edge, scanned);
    std::size_t count = 0;  // Rows may stand close together, as long as the last is clear of the text.
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const MarginRow& row = rows[i];
      const bool slight =
          std::ranges::all_of(row.blocks, [&](int at) { return is_slight(page.blocks[at], em, edge); });
      const bool numbered = holds_page_number(page, row, em) && (slight || row.blocks.size() == 1);
      const bool outer = row.reach < kOuterMargin * frame.height() ||
                         (i == 0 && edge == Edge::top && is_numbered_head(page.blocks[row.blocks[0]], em));
      const bool foot = i == 0 && edge == Edge::bottom && has_three_parts(page, row, frame);
      if (!numbered && !(typeset && (foot || (slight && outer)))) break;
      if (row.clearance > kClearance * em || (numbered && typeset)) count = i + 1;
    }
    for (const MarginRow& row : std::span(rows).first(count))
      for (const int i : row.blocks) make_furniture(page.blocks[i], edge);
  }
}

}  // namespace bifolio::layout
