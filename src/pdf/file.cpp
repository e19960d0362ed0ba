#include "pdf/file.h"

#include <optional>

#include "model/error.h"
#include "model/limits.h"
#include "pdf/content.h"
#include "pdf/summary.h"

namespace bifolio::pdf {
namespace {

OwnedDocument open(std::string_view bytes, const std::string& password) {
  [[maybe_unused]] static const bool kStarted = (pdfium::FPDF_InitLibrary(), true);
  const auto load = [&](const char* key) {
    return OwnedDocument(pdfium::FPDF_LoadMemDocument64(bytes.data(), bytes.size(), key));
  };
  OwnedDocument document = load(password.c_str());
  // One password may be given for many files, of which some are locked only against editing.
  if (!document && !password.empty() && pdfium::FPDF_GetLastError() == pdfium::kErrorPassword)
    document = load("");
  if (document) return document;
  switch (pdfium::FPDF_GetLastError()) {
    case pdfium::kErrorPassword:
      if (password.empty()) fail(ErrorCode::password, "the PDF is locked; give its password");
      fail(ErrorCode::password, "the password does not open the PDF");
    case pdfium::kErrorSecurity:
      fail(ErrorCode::unsupported,
           "the PDF is locked with a certificate or a rights server, which no password opens");
    default:
      fail(ErrorCode::damaged, "the PDF is damaged or cut short: its pages cannot be found");
  }
}

}  // namespace

struct File::Handles {
  Handles(std::string_view bytes, const std::string& password)
      : document(open(bytes, password)), shared(document.get(), bytes) {}

  // The new page is parsed while the last is still open, so that it inherits its colour profiles.
  const LoadedPage& load(int number) {
    const int count = FPDF_GetPageCount(document.get());
    if (number < 1 || number > count)
      fail(ErrorCode::bad_argument, "there is no page {}: the PDF has {}", number, count);
    if (!page || page->number() != number)
      page = LoadedPage(document.get(), number, shared.catalog.entries_of(number));
    return *page;
  }

  OwnedDocument document;
  Shared shared;
  std::optional<LoadedPage> page;
};

File::File(std::string_view bytes, const std::string& password)
    : handles_(std::make_unique<Handles>(bytes, password)) {
  const int count = FPDF_GetPageCount(handles_->document.get());
  if (count <= 0) fail(ErrorCode::damaged, "the PDF has no pages");
  if (count > limits::kPages)
    fail(ErrorCode::too_large, "the PDF has {} pages; the limit is {}", count, limits::kPages);
}

File::~File() = default;

Document File::summary() const { return read_summary(handles_->document.get()); }

PageContent File::content(int page) { return read_content(handles_->load(page), handles_->shared); }

PageContent File::undrawn_content(int page) {
  return read_undrawn_content(handles_->load(page), handles_->shared);
}

Box File::bounds(int page) { return handles_->load(page).bounds(); }

void File::render(int page, const Box& area, const Pixels& target) {
  handles_->load(page).render(area, target, handles_->shared.form.handle());
}

}  // namespace bifolio::pdf
