#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "model/document.h"
#include "model/page_content.h"
#include "model/pixels.h"

namespace bifolio::pdf {

// An open PDF. PDFium is not thread-safe: a process uses all of its Files from one thread.
class File {
 public:
  // `bytes` must outlive the File. Fails with `password`, `damaged` or `too_large`.
  File(std::string_view bytes, const std::string& password);
  ~File();

  // The document without its pages: format, title, page count and bookmarks.
  Document summary() const;

  // Depends on that page alone. Pages count from 1.
  PageContent content(int page);

  // Only what a drawing of the page does not show: its size and label, its notes, and notices of files.
  PageContent undrawn_content(int page);

  // The displayed page in points, with its origin at 0, 0.
  Box bounds(int page);

  // Draws `area` of the displayed page on white, stretched to fill `target`.
  void render(int page, const Box& area, const Pixels& target);

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace bifolio::pdf
