#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "model/document.h"
#include "model/page_content.h"

namespace bifolio::layout {

// Indexes into `PageContent::runs`.
using RunIds = std::span<const int>;

// Every comparison assumes finite boxes and some size.
inline bool is_usable(const Run& run) {
  return !run.text.empty() && run.size > 0 &&
         std::isfinite(run.box.width() + run.box.height() + run.baseline + run.size);
}

// A block that a finder has recognised, and the runs that it takes out of the running text. Finders get the
// runs that nobody has claimed yet, on a page turned so that those runs advance to the right.
struct Claim {
  Block block;
  std::vector<int> runs;
};

// Removes the runs that are wanted, and returns them.
std::vector<int> take_runs(std::vector<int>& runs, const auto& wanted) {
  std::vector<int> taken;
  std::erase_if(runs, [&](int id) { return wanted(id) && (taken.push_back(id), true); });
  return taken;
}

// Removes the runs that the claims hold. `runs` are sorted.
void remove_claimed(std::vector<int>& runs, std::span<const Claim> claims);

}  // namespace bifolio::layout
