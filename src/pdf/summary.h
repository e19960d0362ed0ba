#pragma once

#include "model/document.h"
#include "pdf/handles.h"

namespace bifolio::pdf {

// What is known of a document without reading a page: its title, page count, bookmarks and notices.
Document read_summary(pdfium::Document* document);

}  // namespace bifolio::pdf
