// Whether a line, `a`, was wrapped into the next, `b`, or was ended on purpose.
#pragma once

#include "layout/lines.h"

namespace bifolio::layout {

constexpr float kDeepestIndent = 5;  // Ems. A line that starts further in is centred or flush right.

// The first word of `b` had room on `a`.
bool would_have_fitted(const TextLine& a, const TextLine& b, float margin);

// The wording shows it: `a` stops in mid-sentence, and `b` opens with a small letter.
bool runs_on(const TextLine& a, const TextLine& b);

// The setting shows it, in any script: `a` is full and stops in mid-sentence.
bool wraps(const TextLine& a, const TextLine& b, float margin);

bool has_same_size(const TextLine& a, const TextLine& b);
bool opens_small(const TextLine& line);
bool opens_caseless(const TextLine& line);  // With a letter of a script that has no capitals.
bool is_address(const TextLine& line);      // On the web, or for mail.

}  // namespace bifolio::layout
