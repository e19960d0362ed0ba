#include "pdf/annotations.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace bifolio::pdf {
namespace {

constexpr int kHiddenFlag = 1 << 1, kNoViewFlag = 1 << 5;
constexpr float kLetterMiddle = 0.3F;  // Ems above the baseline.

std::string address_of(pdfium::Annotation* annotation, pdfium::Document* document) {
  pdfium::Action* action = FPDFLink_GetAction(FPDFAnnot_GetLink(annotation));
  if (!action || FPDFAction_GetType(action) != pdfium::kActionUri) return {};
  std::string address = valid_utf8(trimmed(fetch<char>(pdfium::FPDFAction_GetURIPath, document, action)));
  std::erase_if(address, [](unsigned char c) { return c < ' '; });
  return address;
}

}  // namespace

Annotations read_annotations(const LoadedPage& page, pdfium::Document* document, Form& form) {
  Annotations result;
  std::unordered_map<std::string, int> link_indexes;
  const int count = FPDFPage_GetAnnotCount(page.handle());
  for (int i = 0; i < count; ++i) {
    const OwnedAnnotation owned(FPDFPage_GetAnnot(page.handle(), i));
    pdfium::Annotation* annotation = owned.get();
    pdfium::Rect rect{};
    if (!annotation || !FPDFAnnot_GetRect(annotation, &rect)) continue;
    const Box box = intersect(page.to_display()(to_box(rect)), page.bounds());
    if (!(box.width() >= 0 && box.height() >= 0) ||
        FPDFAnnot_GetFlags(annotation) & (kHiddenFlag | kNoViewFlag))
      continue;
    switch (FPDFAnnot_GetSubtype(annotation)) {
      case pdfium::kAnnotationLink:
        if (std::string address = address_of(annotation, document); !address.empty()) {
          const auto [entry, is_new] = link_indexes.try_emplace(address, result.links.size());
          if (is_new) result.links.push_back(std::move(address));
          result.link_areas.push_back({box, entry->second});
        }
        break;
      case pdfium::kAnnotationWidget:
        if (Field field = form.read(annotation, box); !field.value.empty() && !box.empty())
          result.fields.push_back(std::move(field));
        break;
      case pdfium::kAnnotationPopup:  // It only shows the text of another annotation.
        break;
      default:
        if (std::string text = fetch_text(pdfium::FPDFAnnot_GetStringValue, annotation, "Contents");
            !text.empty())
          result.comments.push_back(
              {box, std::move(text), fetch_text(pdfium::FPDFAnnot_GetStringValue, annotation, "T")});
    }
  }
  return result;
}

void link_glyphs(std::span<Glyph> glyphs, std::span<const LinkArea> areas, const Scene& scene) {
  if (areas.empty()) return;
  int object = kNone;
  std::vector<LinkArea> near;
  for (Glyph& glyph : glyphs) {
    const TextObject& text = scene.texts[glyph.object];
    if (std::exchange(object, glyph.object) != glyph.object) {
      near.clear();
      for (const LinkArea& area : areas)
        if (!intersect(area.box, text.box.grown(text.size, text.size)).empty()) near.push_back(area);
    }
    if (near.empty()) continue;
    const Point middle =
        line_to_page(glyph.axis)(Point{glyph.box.center().x, glyph.baseline - kLetterMiddle * text.size});
    for (const LinkArea& area : near)
      if (area.box.contains(middle)) glyph.link = area.link;
  }
}

}  // namespace bifolio::pdf
