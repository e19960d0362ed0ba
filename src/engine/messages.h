// What the serving process asks of its workers. Each request is answered by an Outcome of its Reply.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "layout/layout.h"
#include "model/document.h"
#include "model/ocr_options.h"
#include "model/overlay.h"
#include "model/page_content.h"
#include "office/office.h"

namespace bifolio::engine {

// Requests to a reader process. All but LayOut come with the document's file.

// Requests are complete in themselves, so any worker can take any of them. One that still has the PDF with
// this id open saves itself the parsing.
struct PdfHandle {
  std::uint64_t id = 0;
  std::string password;
};

struct SummarizePdf {
  using Reply = Document;
  PdfHandle pdf;
};

struct TextPage {
  Page page;
  std::vector<Unread> unread;
};

// Answered once for each page, in order, so that a crash can be pinned on one.
struct ReadPages {
  using Reply = TextPage;
  PdfHandle pdf;
  std::vector<int> pages;
  layout::Explain explain = layout::Explain::no;
};

struct Rendering {
  Box area;
  int width = 0, height = 0;

  Transform to_page() const {
    return {area.width() / width, 0, 0, area.height() / height, area.left, area.top};
  }
};

// Comes with a second file, for the pixels.
struct RenderPage {
  using Reply = Rendering;
  PdfHandle pdf;
  int page = 0;
  std::vector<Box> areas;  // Everything outside them stays white. None means the whole page.
  float pixels_per_point = 0;
  int long_side = 0;
};

struct LayOutWithOcr {
  using Reply = Page;
  PdfHandle pdf;
  int page = 0;
  std::vector<PageContent> recognized;
  bool keep_text_layer = true;
  layout::Explain explain = layout::Explain::no;
};

struct LayOut {
  using Reply = Page;
  PageContent content;
  layout::Explain explain = layout::Explain::no;
};

struct NeedsConversion {};

struct ReadOffice {
  using Reply = std::variant<NeedsConversion, office::ParsedFile>;
  std::string name;
};

// Reads an old format through LibreOffice.
struct ConvertOffice {
  using Reply = office::ParsedFile;
  std::string name;
  office::Confinement confinement = office::Confinement::required;
};

struct PrintOffice {
  using Reply = std::string;
  std::string name;
  office::Confinement confinement = office::Confinement::required;
};

using ReaderRequest = std::variant<SummarizePdf, ReadPages, RenderPage, LayOutWithOcr, LayOut, ReadOffice,
                                   ConvertOffice, PrintOffice>;

// Requests to the vision process. Each comes with a file, which holds an image or bare pixels.

struct PictureHandle {
  int page = 1;
  int width = 0, height = 0;  // Of bare pixels; 0 for an image file.
};

struct SummarizeImage {
  using Reply = Document;
};

struct Recognize {
  using Reply = PageContent;
  PictureHandle picture;
  OcrOptions options;
};

struct Draw {
  using Reply = EncodedImage;
  PictureHandle picture;
  Box area;  // In the picture's pixels; empty for all of it.
  std::vector<Overlay> overlays;
  int long_side = 0;
  std::size_t max_bytes = 0;
};

using VisionRequest = std::variant<SummarizeImage, Recognize, Draw>;

}  // namespace bifolio::engine
