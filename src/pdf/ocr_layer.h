// The text that other software read in a scan, and laid on it or under it.
#pragma once

#include <optional>
#include <span>

#include "pdf/words.h"

namespace bifolio::pdf {

// Gives the words of each line one size and baseline, and even spaces. OCR software fits each word to its
// ink, which would pass for scripts, headings and tables.
void level_ocr_layer(std::span<Word> words, const Scene& scene);

// The page, if its words are an OCR layer that shows many signs of misreading, or formulas.
std::optional<Unread> find_poor_ocr_layer(std::span<const Word> words, const Scene& scene,
                                          const LoadedPage& page);

// Whether a fresh reading holds enough to take the layer's place. It does not where the script or the hand
// is one that our models cannot read.
bool can_replace(const PageContent& fresh, const PageContent& layer);

// Whether the layer lies over letters that are drawn, as a notes app's lies over handwriting.
bool transcribes_outlines(std::span<const Run> runs, const Scene& scene);

}  // namespace bifolio::pdf
