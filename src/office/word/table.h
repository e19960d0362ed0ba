#pragma once

#include "office/word/story.h"

namespace bifolio::office {

// The table, divided where its pages start, then the drawings, notes and comments in its cells.
Pieces read_table(Node table, Story& story);

}  // namespace bifolio::office
