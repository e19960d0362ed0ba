// Office documents, delimited text, Markdown and plain text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/document.h"

namespace bifolio::office {

// An image file inside a document, which may hold text for OCR. Its place is the figure block named here.
struct EmbeddedPicture {
  int page = 0;
  int block = 0;
  std::string bytes;
};

struct Reading {
  Document document;  // Whole, with its blocks numbered and its headings levelled.
  std::vector<EmbeddedPicture> pictures;
};

// The content decides the format. `name`, which may be empty, only tells kinds of plain text apart.
Reading read(std::string_view bytes, std::string_view name);

// The document as LibreOffice prints it, as a tagged PDF, for callers that need pages and boxes.
std::string to_pdf(std::string_view bytes, std::string_view name);

}  // namespace bifolio::office
