#pragma once

#include "office/draft.h"
#include "office/ooxml/part.h"

namespace bifolio::office {

// Pages follow the document's page and section breaks, and the page starts that Word last recorded.
void read_word_document(const Part& part, Draft& draft);

}  // namespace bifolio::office
