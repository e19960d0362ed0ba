// A scanned symbol is a run whose box is its ink.
#pragma once

#include <vector>

#include "model/page_content.h"
#include "model/tex.h"

namespace bifolio::layout {

using Symbols = std::vector<Run>;

tex::Role role_of(const Run& symbol);
bool is_radical(const Run& symbol);
bool is_accent(const Run& symbol);
bool is_bracket(const Run& symbol);
bool is_bar(const Run& symbol);

// Whether its size is that of what it encloses or sums, so that only its ink says where it stands.
bool is_stretchy(const Run& symbol);

float axis_of(const Run& symbol);

}  // namespace bifolio::layout
