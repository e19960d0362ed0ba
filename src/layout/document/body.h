#pragma once

#include <span>
#include <string>
#include <vector>

#include "layout/analysis/tolerances.h"

namespace bifolio::layout {

using Pages = std::span<const Page* const>;

// How the running text is set. Headings and running heads are known by how they differ from it.
struct Body {
  Typography type;
  bool indents = false;  // Paragraphs open with an indent.
  // Without any, the author made headings by hand, and the tags call them paragraphs.
  bool tagged_headings = false;
};

// Scanned text and the text layer are measured apart: OCR runs only on the pages that are asked for, so no
// other page may depend on it.
inline bool is_scanned(const Block& block) { return block.origin == Origin::ocr; }
inline bool is_prose(const Block& block) {
  return block.kind == BlockKind::paragraph || block.kind == BlockKind::list_item;
}

// A paragraph or an item that is too long to be anything else.
bool is_running_text(const Block& block);

Body body_of(Pages pages, bool scanned);
Body body_of(const Page& page, bool scanned);

}  // namespace bifolio::layout
