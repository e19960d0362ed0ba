#include "layout/analysis/analysis.h"

#include <algorithm>

#include "layout/analysis/features.h"
#include "layout/analysis/gutters.h"
#include "layout/analysis/prose.h"
#include "layout/analysis/sizes.h"
#include "layout/line_text.h"

namespace bifolio::layout {
namespace {

// Only pixels have regions, so those tell a scan that has no text.
Origin origin_of(const PageContent& page) {
  const bool scanned =
      !page.regions.empty() || 2 * std::ranges::count_if(page.runs, is_scanned) > std::ssize(page.runs);
  return scanned ? Origin::ocr : Origin::text_layer;
}

}  // namespace

PageAnalysis::PageAnalysis(const PageContent& content, std::vector<int> free_runs,
                           std::span<const Claim> claimed, Trace page_trace)
    : page(content),
      runs(std::move(free_runs)),
      tagged(claimed),
      trace(page_trace),
      lines(find_pieces(page, runs)),
      origin(origin_of(page)),
      tolerances(sizes_waver(lines) ? &kEstimated : &tolerances_of(origin)),
      right_to_left(reads_right_to_left(page, runs)),
      dots_(find_dots(page)) {
  for (TextLine& line : lines) describe(line);
  grade_prose(lines);
  em = body_size(page, lines, tagged);
  if (tolerances->estimated) even_out_sizes(page, lines, em);
}

void PageAnalysis::describe(TextLine& line) const {
  set_features(page, dots_, right_to_left, line);
  line.tolerances = is_scanned(page.runs[line.runs[0]]) ? &kEstimated : tolerances;
}

std::span<const Box> PageAnalysis::gutters() const {
  if (!gutters_) gutters_ = find_column_gutters(page, lines, em);
  return *gutters_;
}

std::vector<TextLine> PageAnalysis::take_lines_outside(std::span<const Claim> claims) {
  if (claims.empty()) return std::move(lines);
  std::vector<bool> claimed(page.runs.size());
  for (const Claim& claim : claims)
    for (const int id : claim.runs) claimed[id] = true;
  std::vector<TextLine> rest;
  for (TextLine& line : lines) {
    if (std::erase_if(line.runs, [&](int id) { return claimed[id]; }) == 0) {
      rest.push_back(std::move(line));
      continue;
    }
    for (TextLine& part : find_pieces(page, line.runs)) describe(rest.emplace_back(std::move(part)));
  }
  return rest;
}

}  // namespace bifolio::layout
