#include "layout/math/recognized.h"

#include <algorithm>

#include "layout/compose.h"
#include "layout/line_text.h"
#include "layout/lines.h"
#include "layout/math/numbers.h"

namespace bifolio::layout {
namespace {

// Widens the box to the next thing on its right, if that is an equation's number.
Box with_number(const PageContent& page, RunIds runs, const Box& box) {
  std::vector<int> beside;
  std::ranges::copy_if(runs, std::back_inserter(beside), [&](int id) {
    const Box& run = page.runs[id].box;
    return run.left > box.right && y_overlap(run, box) > run.height() / 2;
  });
  const std::vector<TextLine> pieces = find_pieces(page, beside);
  const auto next =
      std::ranges::min_element(pieces, {}, [](const TextLine& piece) { return piece.box.left; });
  return next != pieces.end() && is_equation_number(page, next->runs) ? unite(box, next->box) : box;
}

}  // namespace

std::vector<Claim> find_recognized_formulas(const PageAnalysis& analysis) {
  const PageContent& page = analysis.page;
  std::vector<Claim> claims;
  std::vector<int> free = analysis.runs;
  for (const Region& region : page.regions) {
    if (region.kind != Region::Kind::formula) continue;
    const Box box = with_number(page, free, region.box);
    const auto outside = [&](int id) { return !box.contains(page.runs[id].box.center()); };
    const auto inside = std::ranges::stable_partition(free, outside);
    std::vector<int> own(inside.begin(), inside.end());
    std::vector<int> symbols = own;
    free.erase(inside.begin(), inside.end());

    const bool is_only_number = !symbols.empty() && !region.text.empty() && is_equation_number(page, symbols);
    std::string number = is_only_number ? plain_text(page, symbols) : take_equation_number(page, symbols);
    Block block = region.text.empty() ? compose(page, symbols) : Block{.confidence = region.confidence};
    if (!region.text.empty()) block.text.append(region.text, {.math = true});
    block.kind = BlockKind::formula;
    block.origin = Origin::ocr;
    block.box = box;
    block.description = std::move(number);
    claims.push_back({std::move(block), std::move(own)});
  }
  return claims;
}

}  // namespace bifolio::layout
