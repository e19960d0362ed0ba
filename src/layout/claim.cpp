#include "layout/claim.h"

namespace bifolio::layout {

void remove_claimed(std::vector<int>& runs, std::span<const Claim> claims) {
  if (runs.empty() || claims.empty()) return;
  std::vector<bool> claimed(runs.back() + 1);
  for (const Claim& claim : claims)
    for (const int id : claim.runs)
      if (id <= runs.back()) claimed[id] = true;
  std::erase_if(runs, [&](int id) { return claimed[id]; });
}

}  // namespace bifolio::layout
