#pragma once

#include <span>
#include <vector>

#include "pdf/words.h"

namespace bifolio::pdf {

// Whether nearly all of the text is invisible, as on a scan that OCR software has read.
bool has_ocr_layer(std::span<const Glyph> glyphs, const Scene& scene);

// Whether `area` of the page looks any different without the object.
bool leaves_ink(pdfium::Object* object, const Box& area, const LoadedPage& page);

// Erases the words that a person looking at the page cannot see, and counts them. The invisible text that
// OCR software lays over a scan stays, since it says what the picture shows.
int drop_hidden_words(std::vector<Word>& words, const Scene& scene, const LoadedPage& page);

// Parts text that overflows its clip, as at the edge of a sheet's cell, from what is written beyond.
void part_at_clips(std::span<Glyph> glyphs, const Scene& scene);

// Ends each word's box where its clip does. The word keeps its letters.
void trim_clipped_words(std::span<Word> words, const Scene& scene);

}  // namespace bifolio::pdf
