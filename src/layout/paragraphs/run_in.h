#pragma once

#include <optional>
#include <utility>

#include "layout/lines.h"

namespace bifolio::layout {

// Splits off a heading that shares the first line of its paragraph: "Abstract—We show", a numbered title in
// bold or italics, or a bold phrase that a wide space follows.
std::optional<std::pair<Block, Block>> split_run_in(const PageContent& page, std::span<const TextLine> lines);

}  // namespace bifolio::layout
