#pragma once

#include <span>

#include "layout/document/body.h"

namespace bifolio::layout {

// Labels the blocks that the page's bookmarks name, and gives them the bookmarks' levels.
void label_bookmarked(Page& page, std::span<const Bookmark* const> bookmarks, const Body& body);

// Labels the blocks that are set as headings, among the scanned ones or among the others. Their level stays
// 0.
void label_headings(Page& page, const Body& body, bool scanned);

}  // namespace bifolio::layout
