// PDFium's conventions, as C++ values: owned handles, strings, matrices and boxes.
#pragma once

#include <memory>
#include <string>

#include "model/geometry.h"
#include "model/unicode.h"
#include "pdf/pdfium.h"

namespace bifolio::pdf {

template <auto close>
struct Closer {
  void operator()(auto* handle) const { close(handle); }
};

using OwnedAnnotation = std::unique_ptr<pdfium::Annotation, Closer<pdfium::FPDFPage_CloseAnnot>>;
using OwnedBitmap = std::unique_ptr<pdfium::Bitmap, Closer<pdfium::FPDFBitmap_Destroy>>;
using OwnedDocument = std::unique_ptr<pdfium::Document, Closer<pdfium::FPDF_CloseDocument>>;
using OwnedForm = std::unique_ptr<pdfium::Form, Closer<pdfium::FPDFDOC_ExitFormFillEnvironment>>;
using OwnedObject = std::unique_ptr<pdfium::Object, Closer<pdfium::FPDFPageObj_Destroy>>;
using OwnedPage = std::unique_ptr<pdfium::Page, Closer<pdfium::FPDF_ClosePage>>;
using OwnedTextPage = std::unique_ptr<pdfium::TextPage, Closer<pdfium::FPDFText_ClosePage>>;
using OwnedTree = std::unique_ptr<pdfium::Tree, Closer<pdfium::FPDF_StructTree_Close>>;

// Calls `get(arguments..., buffer, bytes)`, which returns the bytes that it needs, terminator included, and
// fills the buffer only if they fit.
template <class Char>
std::basic_string<Char> fetch(auto get, auto... arguments) {
  constexpr std::size_t kUsualLength = 64;
  Char usual[kUsualLength];
  const std::size_t length = get(arguments..., usual, sizeof usual) / sizeof(Char);
  if (length <= kUsualLength) return {usual, length == 0 ? 0 : length - 1};
  std::basic_string<Char> text(length, 0);
  get(arguments..., text.data(), length * sizeof(Char));
  text.pop_back();
  return text;
}

// A text string as UTF-8, with line breaks as '\n' and without other control characters or outer blanks.
std::string clean_text(std::u16string_view text);

std::string fetch_text(auto get, auto... arguments) { return clean_text(fetch<char16_t>(get, arguments...)); }

inline Box to_box(const pdfium::Rect& r) {
  return {std::min(r.left, r.right), std::min(r.top, r.bottom), std::max(r.left, r.right),
          std::max(r.top, r.bottom)};
}

Transform matrix_of(pdfium::Object* object);
Point point_of(pdfium::Segment* segment);

}  // namespace bifolio::pdf
