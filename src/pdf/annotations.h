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

// An annotation whose words are in its appearance: a rubber stamp, a watermark or a signature.
struct Stamp {
  int index = 0;  // Among the page's annotations.
  Annotation comment;
};

// All that lies on a page without being in its content stream.
struct Annotations {
  std::vector<std::string> links;  // Addresses outside the document, each once.
  std::vector<LinkArea> link_areas;
  std::vector<Field> fields;
  std::vector<Annotation> notes;       // Their text shows when they are opened,
  std::vector<Annotation> text_boxes;  // and this shows on the page.
  std::vector<Stamp> stamps;
  std::vector<std::string> attachments;  // The names of the files.
  std::vector<Box> struck_areas;
  std::vector<Rule> lines;      // Drawn with a ruler or a pen, level or upright.
  std::vector<Stroke> strokes;  // The others.
  std::vector<Box> covers;      // Around those that may be opaque.
  int hidden_words = 0;
};

Annotations read_annotations(const LoadedPage& page, pdfium::Document* document, Form& form);

void link_glyphs(std::span<Glyph> glyphs, std::span<const LinkArea> areas, const Scene& scene);

}  // namespace bifolio::pdf
