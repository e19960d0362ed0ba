#pragma once

#include <string>
#include <string_view>

#include "query/outline.h"

namespace bifolio::query {

constexpr std::size_t kChunkTokens = 512;  // What most embedding models take.

// JSON Lines for retrieval. No chunk crosses a heading or has more than kChunkTokens of text, and a passage
// is split only when it has. `path` holds the headings above a document that is an excerpt.
std::string chunks(const Document& document, std::string_view source, HeadingPath path = {});

}  // namespace bifolio::query
