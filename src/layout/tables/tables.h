#pragma once

#include <vector>

#include "layout/analysis/analysis.h"

namespace bifolio::layout {

constexpr std::size_t kMostColumns = 256;  // That are told apart.

// What the other finders propose for the page. A table has to hold against them.
struct Rivals {
  std::vector<Box> charts;
  std::span<const Claim> formulas;
  Caption outer_caption = Caption::none;  // Where the page is a picture, the caption that it has.
};

// `turned` are the runs that do not advance to the right, which are taken only as the headings of columns.
std::vector<Claim> find_tables(const PageAnalysis& analysis, RunIds turned = {}, const Rivals& rivals = {});

// Whether a table that opens a page or a column holds more rows of the one that closed the one before.
bool continues_table(const Block& earlier, const Block& later);

}  // namespace bifolio::layout
