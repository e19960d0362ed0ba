// Much that stands out is no heading, and shows it by its role.
#pragma once

#include <vector>

#include "layout/document/body.h"

namespace bifolio::layout {

// Its characters do not explain the width of its last line, so that holds a tab of so many ems.
bool is_spread(const Block& block, float tab);

// It ends in a page number, after a row of dots or a wide gap.
bool is_contents_entry(const Block& block);

// For each of `prominent`, the ascending indexes of the page's blocks that stand out, the rule by which it is
// no heading; empty for those that are.
std::vector<std::string_view> find_lookalikes(const Page& page, const Body& body,
                                              std::span<const int> prominent);

}  // namespace bifolio::layout
