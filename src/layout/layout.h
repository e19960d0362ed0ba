// Pure functions from what is on pages to the structure of a document.
#pragma once

#include <vector>

#include "model/document.h"
#include "model/page_content.h"

namespace bifolio::layout {

// Whether a page is to keep the rules behind its blocks, and the candidates that were rejected.
enum class Explain : bool { no, yes };

// Divides one page into numbered blocks in reading order, with boxes in the displayed page. Carries the
// label, the scanned lines and the notices over.
Page lay_out(const PageContent& content, Explain explain = Explain::no);

// Lays out a page from its text layer and from what OCR read in its unread areas. Each of `recognized`
// maps to the displayed page through its `to_page`. OCR text that lies on good text is dropped.
Page lay_out(const PageContent& content, const std::vector<PageContent>& recognized,
             Explain explain = Explain::no);

// How far to either side of a page `assemble` looks. Running heads alternate.
constexpr int kNeighbourPages = 2;

// The pages whose statistics `assemble` may use. They depend on the page count alone.
std::vector<int> sample_pages(int page_count);

// The document pass: labels running heads, settles headings and their levels, and links blocks that carry
// on over a page. It never splits, merges, reorders or renumbers blocks. What it does to a page depends only
// on that page, its neighbours, the bookmarks and the sample, so that every range reads alike.
void assemble(Document& document);

// Takes the markers of list items and footnotes out of their text. `assemble` ends with this; a picture in an
// Office file needs nothing else of it.
void strip_markers(Page& page);

}  // namespace bifolio::layout
