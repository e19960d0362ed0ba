#pragma once

#include <optional>

#include "layout/analysis/gutters.h"
#include "layout/lines.h"

namespace bifolio::layout {

// Nothing for a block that the text does not have to go around: an icon, a seal, a picture behind the text.
std::optional<Item> obstacle_of(const PageContent& page, const Claim& claim, std::span<const TextLine> pieces,
                                float em);

// A rule between two columns lets them stand closer than white space alone would. This draws the items back
// from such rules. `rules` are in the frame of the items.
void widen_ruled_gutters(std::span<Item> items, std::span<const Box> rules, float em);

}  // namespace bifolio::layout
