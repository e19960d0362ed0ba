#include "pdf/handles.h"

namespace bifolio::pdf {

std::string clean_text(std::u16string_view text) {
  if (text.empty()) return {};
  std::u16string kept;
  char16_t previous = 0;
  for (const char16_t c : text) {
    if (c == '\r' || (c == '\n' && previous != '\r')) kept += u'\n';
    if (c == '\t') kept += u' ';
    const bool is_control = c < ' ' || (c >= 0x7F && c < 0xA0);
    if (!is_control && c != u'\uFEFF') kept += c;
    previous = c;
  }
  return std::string(trimmed(to_utf8(kept)));
}

Transform matrix_of(pdfium::Object* object) {
  pdfium::Matrix m{1, 0, 0, 1, 0, 0};
  FPDFPageObj_GetMatrix(object, &m);
  return {m.a, m.b, m.c, m.d, m.e, m.f};
}

Point point_of(pdfium::Segment* segment) {
  Point point;
  FPDFPathSegment_GetPoint(segment, &point.x, &point.y);
  return point;
}

}  // namespace bifolio::pdf
