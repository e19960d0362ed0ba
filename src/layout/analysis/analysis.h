// What is known of a page before anything on it is named. It is worked out once, and every finder reads it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "layout/lines.h"
#include "layout/rules.h"

namespace bifolio::layout {

class PageAnalysis {
 public:
  // `runs` are sorted and advance to the right. `claimed` are the blocks that tags have settled already.
  PageAnalysis(const PageContent& content, std::vector<int> free_runs, std::span<const Claim> claimed = {},
               Trace page_trace = {});

  // Sets the features of a line that was made or changed after the analysis.
  void describe(TextLine& line) const;

  // Between the page's columns of prose.
  std::span<const Box> gutters() const;

  // Moves out the lines, without the runs that the claims hold.
  std::vector<TextLine> take_lines_outside(std::span<const Claim> claims);

  const PageContent& page;
  std::vector<int> runs;
  std::span<const Claim> tagged;
  Trace trace;
  std::vector<TextLine> lines;  // Pieces, in the order of the content stream.
  Origin origin = Origin::text_layer;
  const Tolerances* tolerances = &kExact;
  bool right_to_left = false;
  float em = 0;  // The size of the body text.

 private:
  std::vector<Box> dots_;
  mutable std::optional<std::vector<Box>> gutters_;  // Most pages are never asked for them.
};

}  // namespace bifolio::layout
