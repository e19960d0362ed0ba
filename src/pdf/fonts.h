#pragma once

#include <unordered_map>

#include "model/page_content.h"
#include "pdf/characters.h"
#include "pdf/handles.h"

namespace bifolio::pdf {

// What a font says of itself, whichever page uses it.
struct Typeface {
  pdfium::Font* handle = nullptr;
  Font font;
  Repertoire repertoire = Repertoire::text;
  const MathEncoding* encoding = nullptr;
  bool weight_unknown = false;  // It is embedded, and its name says nothing of its weight.
  bool glyphless = false;       // Tesseract's, whose codes are UTF-16. PDFium rejects the map that says so.
  bool type3 = false;  // Its glyphs are drawings at a scale of their own, so its nominal size means little.
};

// The fonts of one document. PDFium frees a font with the last page that uses it, and parses it and measures
// its glyphs anew for the next, which costs more than the rest of a page. Fonts that are held here stay.
class Typefaces {
 public:
  explicit Typefaces(pdfium::Document* document) : document_(document) {}

  const Typeface& of(pdfium::Font* font);
  // Lets go of all fonts if there are many. Call it between pages.
  void trim();

 private:
  struct Held {
    OwnedObject user;
    Typeface typeface;
  };

  pdfium::Document* document_;
  std::unordered_map<pdfium::Font*, Held> held_;
};

std::string_view without_subset_prefix(std::string_view name);

}  // namespace bifolio::pdf
