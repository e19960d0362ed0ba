#pragma once

#include <cstdint>
#include <vector>

#include "model/pixels.h"
#include "pdf/catalog.h"
#include "pdf/handles.h"

namespace bifolio::pdf {

// An area of a page, drawn in shades of grey.
struct GrayImage {
  int width = 0, height = 0;
  std::vector<std::uint8_t> pixels;
};

// A parsed page, and the frame in which it is displayed.
class LoadedPage {
 public:
  // Fails with `damaged`. Pages count from 1.
  LoadedPage(pdfium::Document* document, int number, PageEntries entries);

  pdfium::Page* handle() const { return handle_.get(); }
  int number() const { return number_; }
  const PageEntries& entries() const { return entries_; }
  const Box& bounds() const { return bounds_; }
  // From PDF's user space, through the crop box, /Rotate and /UserUnit.
  const Transform& to_display() const { return to_display_; }

  // Draws `area` on white, stretched to fill `target`, with its annotations and the fields of `form`.
  void render(const Box& area, const Pixels& target, pdfium::Form* form) const;
  GrayImage render_gray(const Box& area, float pixels_per_point, bool with_annotations = false) const;

 private:
  OwnedBitmap draw(const Box& area, const Pixels& target, int format, int channels, int flags) const;

  OwnedPage handle_;
  int number_;
  PageEntries entries_;
  Box bounds_;
  Transform to_display_;
};

}  // namespace bifolio::pdf
