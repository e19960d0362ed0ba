#pragma once

#include <span>
#include <string>
#include <vector>

#include "pdf/fields.h"
#include "pdf/glyphs.h"

namespace bifolio::pdf {

struct LinkArea {
  Box box;
  int link = kNone;
};

// All that lies on a page without being in its content stream.
struct Annotations {
  std::vector<std::string> links;  // Addresses outside the document, each once.
  std::vector<LinkArea> link_areas;
  std::vector<Field> fields;
  std::vector<Annotation> comments;
};

Annotations read_annotations(const LoadedPage& page, pdfium::Document* document, Form& form);

void link_glyphs(std::span<Glyph> glyphs, std::span<const LinkArea> areas, const Scene& scene);

}  // namespace bifolio::pdf
