// Pictures, diagrams, charts and seals, each with the labels inside it.
#pragma once

#include <vector>

#include "layout/analysis/analysis.h"

namespace bifolio::layout {

// The rule of a figure that its caption vouches for. Like a chart, it outweighs a sparse table.
constexpr std::string_view kOverCaption = "figure.over_caption";

struct FigureCandidate {
  BlockKind kind = BlockKind::figure;
  std::string_view rule;
  Box art;
  std::vector<const TextLine*> labels;
  const Region* region = nullptr;

  Box bounds() const;
};

std::vector<FigureCandidate> propose_figures(const PageAnalysis& analysis);

Claim claim_of(const PageAnalysis& analysis, const FigureCandidate& figure);

}  // namespace bifolio::layout
