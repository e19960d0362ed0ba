#pragma once

#include <vector>

#include "layout/claim.h"

namespace bifolio::layout {

// Pictures, diagrams, charts and seals, each with the labels inside it. `tables` are already claimed.
std::vector<Claim> find_figures(const PageContent& page, RunIds runs, std::span<const Claim> tables);

}  // namespace bifolio::layout
