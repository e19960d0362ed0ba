#include "layout/math/recognized.h"

#include <algorithm>

#include "layout/compose.h"
#include "layout/math/numbers.h"

namespace bifolio::layout {

std::vector<Claim> claim_formula_regions(const PageContent& page, RunIds runs) {
  std::vector<Claim> claims;
  std::vector<int> free(runs.begin(), runs.end());
  for (const Region& region : page.regions) {
    if (region.kind != Region::Kind::formula) continue;
    const auto outside = [&](int id) { return !region.box.contains(page.runs[id].box.center()); };
    const auto inside = std::ranges::stable_partition(free, outside);
    std::vector<int> own(inside.begin(), inside.end()), symbols = own;
    free.erase(inside.begin(), inside.end());

    std::string number = take_equation_number(page, symbols);
    Block block = region.text.empty() ? compose(page, symbols) : Block{.confidence = region.confidence};
    if (!region.text.empty()) block.text.append(region.text, {.math = true});
    block.kind = BlockKind::formula;
    block.origin = Origin::ocr;
    block.box = region.box;
    block.description = std::move(number);
    claims.push_back({std::move(block), std::move(own)});
  }
  return claims;
}

}  // namespace bifolio::layout
