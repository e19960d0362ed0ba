// The few entries that change what a PDF shows, and that PDFium has no call for.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "pdf/handles.h"

namespace bifolio::pdf {

struct PageEntries {
  float unit = 1;                       // Points in a unit of user space.
  bool has_hidden_forms = false;        // One of its forms is on a layer that is switched off.
  std::vector<int> hidden_annotations;  // The indexes of those on such a layer.
  bool is_portfolio_cover = false;
};

using GlyphNames = std::map<char32_t, std::string>;  // By code.

class Catalog {
 public:
  // `file` is what `document` was opened from.
  Catalog(pdfium::Document* document, std::string_view file);
  ~Catalog();

  // Pages count from 1.
  PageEntries entries_of(int page);
  // The /Differences of the page's font with this /BaseFont.
  GlyphNames glyph_names(int page, std::string_view font);

 private:
  class Reader;

  template <class Result>
  Result read(const auto& question);

  pdfium::Document* document_;
  std::string_view file_;
  std::string copy_;
  bool is_copied_ = false;
  std::unique_ptr<Reader> reader_;
};

}  // namespace bifolio::pdf
