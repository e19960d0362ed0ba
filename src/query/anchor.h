// What a caller writes in `at`. docs/tools.md lists the forms.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/document.h"
#include "model/page_set.h"

namespace bifolio::query {

// A half-open range of rows, columns or bytes.
struct Extent {
  int begin = 0, end = 0;

  int size() const { return end - begin; }
  bool operator==(const Extent&) const = default;
};

struct Anchor {
  enum class Kind : std::uint8_t {
    pages,    // p31, p2-5, p1,p7-; with no pages, the whole document
    blocks,   // p31.2, p31.2-p32.4
    section,  // s31.2
    table,    // t31.2
    cells,    // Sheet1!A1:G12, once resolved
    outline,
    name,  // Whatever must be looked up in the document: a title, "table 3", a sheet.
  };

  Kind kind = Kind::pages;
  PageSet pages;                        // Where it lies. A section or a table only begins there.
  int first_block = 0, last_block = 0;  // On the first and the last of those pages.
  Extent rows, columns;                 // Of a sheet, counted from 1.
  std::string text;                     // As it was written.
};

Anchor parse_anchor(std::string_view text);

// The pages to read in order to find it.
PageSet pages_for(const Anchor& anchor);

// Turns a name into what it names, or fails with `not_found`. Other anchors are returned as they are.
Anchor resolve(const Anchor& anchor, const Document& document);

}  // namespace bifolio::query
