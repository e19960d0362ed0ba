// A second opinion on reading order, for pages that no straight cuts divide: text that flows around a
// pull quote, columns that interlock, or the skewed columns of a scan that carries its own text layer.
#pragma once

#include <span>
#include <vector>

#include "layout/order/xy_cut.h"

namespace bifolio::layout {

// Whether the flows tear apart lines that follow each other both in the content stream and on the page.
// `items` are in the order of the stream, after those that are not text.
bool tears_lines(Items items, std::span<const Flow> flows);

// Makes a flow of each stretch of the stream that runs down the page, and puts those in order.
std::vector<Flow> follow_stream(Items items, float em);

}  // namespace bifolio::layout
