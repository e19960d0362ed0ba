#pragma once

#include <span>

#include "model/page_content.h"
#include "pdf/loaded_page.h"

namespace bifolio::pdf {

// PDFium goes through all the children of an element again for each page. Where the root of a long document
// has tens of thousands, its tags would cost more with every page that it has.
bool are_tags_affordable(pdfium::Document* document);

// Reads the part of the structure tree that has content on the page. The `tag` of each run and picture holds
// its marked-content id before, and the index of its element after. Vector art that is tagged as a figure
// becomes a picture.
void read_tags(const LoadedPage& page, std::span<const Picture> marked_art, PageContent& content);

}  // namespace bifolio::pdf
