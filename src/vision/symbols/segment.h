#pragma once

#include "vision/symbols/classifier.h"

namespace bifolio::vision {

// Joins the blots that are parts of one symbol, and parts those in which several touch.
void segment(std::vector<Symbol>& symbols, const SymbolClassifier& classifier);

}  // namespace bifolio::vision
