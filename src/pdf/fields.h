#pragma once

#include <span>
#include <string>

#include "model/page_content.h"
#include "pdf/handles.h"

namespace bifolio::pdf {

// What a form's field shows.
struct Field {
  Box box;
  std::string value;  // ☒ or ☐ for a box to tick. Empty if it shows nothing.
  bool multiline = false;
  bool is_tick = false;
};

// A document's interactive form. It is loaded with the first field, since most documents have none.
class Form {
 public:
  explicit Form(pdfium::Document* document) : document_(document) {}

  pdfium::Form* handle();
  Field read(pdfium::Annotation* widget, const Box& box);

 private:
  pdfium::Document* document_;
  pdfium::FormCallbacks callbacks_{.version = 1};
  OwnedForm handle_;
};

// Sets the values as runs where the page shows them, in place of any blanks that they are written on.
void add_fields(std::span<const Field> fields, PageContent& content);

}  // namespace bifolio::pdf
