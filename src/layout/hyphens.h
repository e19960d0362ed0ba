#pragma once

#include <span>
#include <string_view>

#include "model/document.h"
#include "model/page_content.h"

namespace bifolio::layout {

// How the text of a line carries on in the next. `nearby` shows how the author spells words elsewhere.
Join join_between(std::string_view earlier, std::string_view later, std::span<const Run> nearby = {});

// The runs around one run: enough to learn spellings from, and few enough to search often.
std::span<const Run> runs_near(const PageContent& page, int run);

// Whether one of the runs is this word, apart from its case and the punctuation around it.
bool has_word(std::span<const Run> runs, std::string_view word);

}  // namespace bifolio::layout
