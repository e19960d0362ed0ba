// Where the recogniser's alphabet does not suit the page: it has ideographs, which any blot resembles, and it
// lacks the letters of some languages.
#pragma once

#include <optional>
#include <span>

#include "model/page_content.h"
#include "vision/text_line.h"

namespace bifolio::vision {

// On a page without Chinese or Japanese words, turns ideographs into the signs that they look like, and drops
// the unsure ones.
void mend_stray_ideographs(std::span<TextLine> lines);

// Whether the unclear lines hold the commonest words of a language in the Latin script, as handwriting does
// and the look-alikes of another script do not.
bool has_latin_words(std::span<const TextLine> lines);

// For Vietnamese, most of whose vowels the recogniser passes over with full confidence.
std::optional<Notice> missing_letters_notice(std::span<const TextLine> lines);

}  // namespace bifolio::vision
