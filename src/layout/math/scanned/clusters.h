// A scan has no content stream to say which symbols were set together, so their places have to.
#pragma once

#include <span>
#include <vector>

#include "layout/math/scanned/symbol.h"

namespace bifolio::layout {

// Divides the symbols into formulas, each from left to right. None reaches across one of the `words`.
std::vector<Symbols> cluster_symbols(Symbols symbols, std::span<const Run* const> words, float em);

}  // namespace bifolio::layout
