// Office documents, delimited text, Markdown and plain text.
#pragma once

#include <cstdint>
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
  Box shown;  // What is left of it after cropping, in fractions of its width and height.
};

struct ParsedFile {
  Document document;  // Whole, with its blocks numbered and its headings levelled.
  std::vector<EmbeddedPicture> pictures;
};

// LibreOffice can be made to show any local picture that it is able to read. Where callers may not read every
// file, a conversion that cannot be confined must not run.
enum class Confinement : std::uint8_t { wanted, required };

// The content decides the format. `name`, which may be empty, only tells kinds of plain text apart.
ParsedFile read(std::string_view bytes, std::string_view name, Confinement confinement = Confinement::wanted);

// The document as LibreOffice prints it, as a tagged PDF, for callers that need pages and boxes.
std::string to_pdf(std::string_view bytes, std::string_view name, Confinement confinement);

}  // namespace bifolio::office
