#pragma once

#include <span>

#include "pdf/annotations.h"

namespace bifolio::pdf {

// Adds each stamp as a comment that holds its words. One that has no text is marked for OCR.
void add_stamps(std::span<const Stamp> stamps, const LoadedPage& page, pdfium::Document* document,
                PageContent& content);

}  // namespace bifolio::pdf
