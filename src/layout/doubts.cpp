#include "layout/doubts.h"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "layout/math/scanned/transcribe.h"
#include "layout/tables/tables.h"

namespace bifolio::layout {
namespace {

bool has_tex(const Text& text) { return std::ranges::any_of(text.spans, &Style::math, &StyledSpan::style); }

bool is_too_wide(const Block& block) {
  return block.origin != Origin::tags && block.table.columns > kMostColumns;
}

bool is_unparsed(const Block& block) { return block.kind == BlockKind::formula && !has_tex(block.text); }

bool is_half_parsed(const Block& block) {
  return block.kind == BlockKind::formula && block.origin != Origin::ocr && block.confidence < 1;
}

bool has_unsure_symbols(const Block& block) {
  return block.origin == Origin::ocr && block.confidence < kSureOfFormula &&
         (has_tex(block.text) || std::ranges::any_of(block.table.cells, has_tex, &Cell::text));
}

struct Doubt {
  bool (*concerns)(const Block&);
  std::string_view message;
};

constexpr Doubt kDoubts[] = {
    {is_too_wide, "A table has too many columns to tell apart, so some cells may hold several."},
    {is_unparsed, "A formula is given as OCR read its symbols, which are often wrong."},
    {is_half_parsed, "A formula has parts that its TeX may not show."},
    {has_unsure_symbols, "OCR was unsure of a formula's symbols or their places."},
};

}  // namespace

void add_doubts(Page& page) {
  const auto anchor_of = [&](const Block& block) { return fmt::format("p{}.{}", page.number, block.number); };
  for (const auto& [concerns, message] : kDoubts) {
    const std::vector anchors(std::from_range,
                              page.blocks | std::views::filter(concerns) | std::views::transform(anchor_of));
    if (!anchors.empty())
      page.notices.push_back(
          {Notice::Kind::doubtful, fmt::format("{} View {} to check.", message, fmt::join(anchors, ", "))});
  }
}

}  // namespace bifolio::layout
