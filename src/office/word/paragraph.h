#pragma once

#include <vector>

#include "office/word/story.h"

namespace bifolio::office {

// Once the change is accepted, such a paragraph's text runs on into the next.
bool has_deleted_mark(Node paragraph);

// One paragraph, which is stored as several where tracked changes have joined them. Gives its text, divided
// at page starts and displayed equations, then the drawings, notes and comments that are anchored in it.
Pieces read_paragraph(const std::vector<Node>& nodes, Story& story);

}  // namespace bifolio::office
