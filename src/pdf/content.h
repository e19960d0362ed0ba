#pragma once

#include "model/page_content.h"
#include "pdf/fields.h"
#include "pdf/fonts.h"
#include "pdf/loaded_page.h"
#include "pdf/pictures.h"
#include "pdf/tags.h"

namespace bifolio::pdf {

// What the pages of a document share. It saves work, and never changes what a page reads as.
struct Shared {
  Shared(pdfium::Document* handle, std::string_view file)
      : document(handle), catalog(handle, file), typefaces(handle), form(handle) {}

  pdfium::Document* document;
  Catalog catalog;
  Typefaces typefaces;
  Form form;
  KnownPictures pictures;
  bool reads_tags = are_tags_affordable(document);
};

PageContent read_content(const LoadedPage& page, Shared& shared);
PageContent read_undrawn_content(const LoadedPage& page, Shared& shared);

}  // namespace bifolio::pdf
