// OCR takes a thousand times as long as a text layer, and a reply holds only a few pages. So a document with
// scanned pages is read through a window that grows until the reply is full.
#pragma once

#include <vector>

#include "model/document.h"
#include "model/page_set.h"

namespace bifolio::engine {

class PageWindow {
 public:
  // `text_layer` is the document as read without OCR; null when there is none to go by.
  PageWindow(std::vector<int> pages, const Document* text_layer)
      : pages_(std::move(pages)), text_layer_(text_layer) {}

  // Takes in pages, at least one, until they should hold this many more tokens or have `most_scans` scans.
  void grow(double tokens, double tokens_per_scan, std::size_t most_scans);

  PageSet pages() const;
  std::size_t size() const { return size_; }
  std::size_t scans() const { return scans_; }
  // The first page that is still outside, or 0.
  int next_page() const { return size_ < pages_.size() ? pages_[size_] : 0; }

 private:
  std::vector<int> pages_;
  const Document* text_layer_;
  std::size_t size_ = 0, scans_ = 0;
};

// Of a page that was read without OCR: it has work for that, or time ran out.
bool needs_reading_again(const Page& page);

// Roughly, from the length of its text.
double tokens_of(const Page& page);

}  // namespace bifolio::engine
