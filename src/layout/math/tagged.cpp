#include <algorithm>

#include "layout/math/math.h"

namespace bifolio::layout {

void rewrite_tagged_formulas(const PageContent& page, RunIds runs, std::vector<Claim>& tagged) {
  if (tagged.empty()) return;
  std::vector<Claim> formulas = find_formulas(page, runs);
  if (formulas.empty()) return;
  std::vector<int> owners(page.runs.size(), kNone);
  for (int i = 0; i < std::ssize(tagged); ++i)
    for (const int id : tagged[i].runs) owners[id] = i;

  std::vector<bool> replaced(tagged.size());
  for (Claim& formula : formulas) {
    std::vector<int> parts;
    for (const int id : formula.runs)
      if (owners[id] != kNone && !std::ranges::contains(parts, owners[id])) parts.push_back(owners[id]);
    const auto is_part = [&](int i) {
      return tagged[i].block.kind == BlockKind::paragraph && std::ranges::all_of(tagged[i].runs, [&](int id) {
               return std::ranges::contains(formula.runs, id);
             });
    };
    if (parts.empty() || !std::ranges::all_of(parts, is_part)) continue;
    for (const int i : parts) replaced[i] = i != parts.front();
    formula.block.origin = Origin::tags;
    tagged[parts.front()] = std::move(formula);
  }
  std::erase_if(tagged, [&](const Claim& claim) { return replaced[&claim - tagged.data()]; });
}

}  // namespace bifolio::layout
