#pragma once

#include "model/page_content.h"

namespace bifolio::vision {

// OCR reads straight across the border between two full cells, and may take the border for a "|".
void split_runs_at_rules(PageContent& content);

}  // namespace bifolio::vision
