// Whether a line, `a`, was wrapped into the next, `b`, or was ended on purpose.
#pragma once

#include "layout/paragraphs/line_facts.h"

namespace bifolio::layout {

constexpr float kShortestWrapped = 9;  // Ems. No column is narrower.

constexpr float kDeepestIndent = 5;  // Ems. A line that starts further in is centred or flush right.

// The first word of `b` had room on `a`.
bool would_have_fitted(const LineFacts& a, const LineFacts& b, float margin);

// The wording shows it: `a` stops in mid-sentence, and `b` opens with a small letter.
bool runs_on(const LineFacts& a, const LineFacts& b);

// The setting shows it, in any script: `a` is full and stops in mid-sentence.
bool wraps(const LineFacts& a, const LineFacts& b, float margin);

bool has_same_size(const LineFacts& a, const LineFacts& b);
bool opens_small(const LineFacts& line);
bool opens_caseless(const LineFacts& line);  // With a letter of a script that has no capitals.
bool is_address(const LineFacts& line);      // On the web, or for mail.

}  // namespace bifolio::layout
