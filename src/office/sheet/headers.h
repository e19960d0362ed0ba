#pragma once

#include "office/draft.h"
#include "office/ooxml/xml.h"

namespace bifolio::office {

// Adds the headers or the footers that the current page, a sheet, shows when it is printed.
void add_running_heads(Node sheet, BlockKind kind, Draft& draft);

}  // namespace bifolio::office
