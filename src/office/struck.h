#pragma once

#include "model/text.h"

namespace bifolio::office {

// Authors type a replacement right against what they strike, and 5,000 and 6,000 would then read as one
// number. This puts a space between them, within a word too.
void set_struck_text_apart(Text& text);

bool has_struck_text(const Text& text);

}  // namespace bifolio::office
