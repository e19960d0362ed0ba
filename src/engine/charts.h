#pragma once

#include "engine/job.h"

namespace bifolio::engine {

// Shows each chart to the operator's vision-language model, and keeps its answer as the chart's table, marked
// as estimated. A chart that gets no usable answer in time stays as it was, and its page says so.
void estimate_charts(Job& job, Document& document);

}  // namespace bifolio::engine
