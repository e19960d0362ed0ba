#pragma once

#include "office/draft.h"
#include "office/ooxml/part.h"

namespace bifolio::office {

// Each sheet becomes a page: its name, its cells, its drawings, then its comments.
void read_workbook(const Part& part, Draft& draft);

}  // namespace bifolio::office
