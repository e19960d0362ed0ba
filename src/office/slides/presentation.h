#pragma once

#include "office/draft.h"
#include "office/ooxml/part.h"

namespace bifolio::office {

// Each slide becomes a page: its title, its other shapes, its speaker's notes, then its comments.
void read_presentation(const Part& part, Draft& draft);

}  // namespace bifolio::office
